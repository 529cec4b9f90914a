"""The preferences of a profile of our own."""

from __future__ import annotations

from collections.abc import Mapping

Prefs = Mapping[str, bool | int | str]

PREFS: Prefs = {
    # The set that Firefox applies under automation fakes the focus, and switches off Safe Browsing
    # and the popup blocker. This is a profile that a person logs in with.
    "remote.prefs.recommended": False,
    # No first-run pages or questions.
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.sessionstore.resume_from_crash": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.automaticallyPopup": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
    "toolkit.startup.max_resumed_crashes": -1,
    # No telemetry, studies or feeds.
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Input in a page's first moments would be dropped without a word.
    "dom.input_events.security.minNumTicks": 0,
    "dom.input_events.security.minTimeElapsedInMS": 0,
    # input.setFiles needs it.
    "dom.file.createInChild": True,
    # A site's own empty 404 is not a failed navigation.
    "browser.http.blank_page_with_error_response.enabled": True,
    "browser.tabs.unloadOnLowMemory": False,
}
