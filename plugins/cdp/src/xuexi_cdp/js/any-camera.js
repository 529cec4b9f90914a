/**
 * Whether any of these streams or tracks is a live camera. A canvas, a shared screen and a remote
 * peer have no device group.
 * @param {(MediaStream | MediaStreamTrack)[]} found
 */
function anyCamera(found) {
  return found.some((each) => {
    try {
      const tracks = "getTracks" in each ? each.getTracks() : [each];
      return tracks.some(
        (track) =>
          track.kind === "video" && track.readyState === "live" && track.getSettings().groupId,
      );
    } catch {
      return false; // The prototype of a subclass.
    }
  });
}
