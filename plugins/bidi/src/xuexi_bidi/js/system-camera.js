/* global ChromeUtils */

/**
 * Runs in the browser's own process. Whether a document now in the tab has asked for the camera or
 * holds it. The first call begins to note requests, on their way to Firefox's permission prompt.
 * @param {string} tab
 */
function camera(tab) {
  const load = (url) => ChromeUtils.importESModule(url);
  const { WebRTCParent } = load("resource:///actors/WebRTCParent.sys.mjs");
  const { webrtcUI } = load("resource:///modules/webrtcUI.sys.mjs");
  const { NavigableManager } = load("chrome://remote/content/shared/NavigableManager.sys.mjs");

  if (!WebRTCParent.xuexiAsked) {
    const asked = new WeakSet();
    const receive = WebRTCParent.prototype.receiveMessage;
    WebRTCParent.prototype.receiveMessage = function (message) {
      const { name, data } = message;
      const video = name === "webrtc:Request" && data.videoInputDevices?.length !== 0;
      if (video && !data.sharingScreen) asked.add(this.manager);
      return receive.call(this, message);
    };
    WebRTCParent.xuexiAsked = asked;
  }

  const top = NavigableManager.getBrowsingContextById(tab);
  const asks = (frame) => WebRTCParent.xuexiAsked.has(frame.currentWindowGlobal);
  if (top.getAllBrowsingContextsInSubtree().some(asks)) return true;

  // What began before we did: a prompt that is still waiting, or a live stream.
  const browser = top.embedderElement;
  const prompt = top.topChromeWindow.PopupNotifications.getNotification(
    "webRTC-shareDevices",
    browser,
  );
  if (prompt?.anchorID === "webRTC-shareDevices-notification-icon") return true;
  return webrtcUI.getActiveStreams(true, false, false).some((each) => each.browser === browser);
}
