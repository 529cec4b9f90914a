"""A sitting: a list of tasks, with a browser, a home and a workspace of its own."""

import asyncio
import json
import os
import shlex
import subprocess
import sys
import threading
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

from pytest_xuexi.browser import Chromium, Tab
from xuexi_cdp.wire import Wire

from benchmarks.miniwob import tasks

ROOT = Path(__file__).parents[2]
VERSION = 1
IDLE_S = 2 * 3600
_SCORE = """typeof WOB_DONE_GLOBAL === "undefined" ? [false, 0]
    : [WOB_DONE_GLOBAL, WOB_RAW_REWARD_GLOBAL]"""
_ASKS_PASSWORD = "document.querySelector('input[type=password]') !== null"


class Sitting:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.workspace = self.folder / "workspace"
        self.environment = os.environ | {"XUEXI_HOME": str(self.folder / "home")}
        options = ["--preset", str(self.folder / "preset.yaml"), "--workspace", str(self.workspace)]
        self.xuexi = [sys.executable, "-m", "xuexi_core", *options]

    def load(self, name: str) -> dict:
        return json.loads((self.folder / f"{name}.json").read_text("utf-8"))

    def save(self, name: str, value: dict) -> None:
        draft = self.folder / f"{name}.draft"
        draft.write_text(json.dumps({"version": VERSION, **value}, indent=1), "utf-8")
        draft.replace(self.folder / f"{name}.json")

    def start(self, names: list[str], seed: int) -> None:
        """Make the folder, and leave a process that keeps the browser and the pages' server."""
        self.workspace.mkdir(parents=True)
        self.save("state", {"seed": seed, "waiting": names, "current": None, "results": []})
        with (self.folder / "keeper.log").open("wb") as log:
            keeper = subprocess.Popen(
                self._own_command("keep"),
                cwd=ROOT,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        while not (self.folder / "live.json").exists():
            if keeper.poll() is not None:
                sys.exit(f"The sitting did not start: see {log.name}")
            time.sleep(0.1)

    def keep(self) -> None:
        """Serve until the sitting is stopped, or has lain idle."""
        with tasks.server() as server, closing(Chromium(self.folder / "profile")) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            site = f"127.0.0.1:{server.server_port}"
            preset = {
                "extends": "browse",
                "cdp": {"endpoint": browser.endpoint},
                "browse": {"irreversible": "allow", "run": False},
                "agent": {"wait_s": 1},  # nobody is there to log in
                "rules": {"allowed_hosts": [site]},
            }
            (self.folder / "preset.yaml").write_text(json.dumps(preset), "utf-8")
            self.save("live", {"socket": browser.socket, "site": site})
            state, live = self.folder / "state.json", self.folder / "live.json"
            while live.exists() and time.time() - state.stat().st_mtime < IDLE_S:
                time.sleep(1)
            live.unlink(missing_ok=True)
            subprocess.run([*self.xuexi, "stop"], env=self.environment, check=False)

    def stop(self) -> None:
        (self.folder / "live.json").unlink(missing_ok=True)

    async def advance(self) -> str | None:
        """Record the current task's reward and start the next one. Gives its instruction."""
        state = self.load("state")
        if not (state["current"] or state["waiting"]):
            return None
        async with self._tab() as tab:
            if current := state["current"]:
                ended, reward = await tab.evaluate(_SCORE)
                outcome = {"ended": ended, "reward": reward, "until": time.time()}
                outcome["password"] = await tab.evaluate(_ASKS_PASSWORD)
                state["results"].append(current | outcome)
                state["current"] = None
                self.save("state", state)
            if not state["waiting"]:
                self.stop()
                return None
            name = state["waiting"].pop(0)
            await tab.goto(f"http://{self.load('live')['site']}/miniwob/{name}.html")
            await tab.until("window.core?.cover_div != null")
            await tab.send("Page.resetNavigationHistory")
            seed = json.dumps(f"{state['seed']}:{name}")
            instruction = await tab.evaluate(f"core.beginOnce({seed})")
        state["current"] = {"task": name, "instruction": instruction, "since": time.time()}
        self.save("state", state)
        return instruction

    @asynccontextmanager
    async def _tab(self):
        if not (self.folder / "live.json").exists():
            sys.exit("This sitting has been stopped.")
        wire = await Wire(self.load("live")["socket"], 60).start_session(60)
        try:
            found = await wire.browser.send("Target.getTargets", filter=[{"type": "page"}])
            ids = [info["targetId"] for info in found["targetInfos"]]
            if "tab" not in (live := self.load("live")):
                self.save("live", live := live | {"tab": ids[0]})
            strays = ({"targetId": each} for each in ids if each != live["tab"])
            await wire.browser.send_each("Target.closeTarget", strays)
            yield Tab(await wire.browser.attach(live["tab"]), None)
        finally:
            await wire.close()

    def write_commands(self) -> Path:
        """All that an outside model is given: two commands, and the preset's prompt and tools."""
        folder = self.folder / "bin"
        folder.mkdir()
        home = shlex.quote(self.environment["XUEXI_HOME"])
        scripts = {
            "xuexi": '[ "$1" = call ] || { echo "Usage: xuexi call TOOL ..." >&2; exit 2; }\n'
            f"cd {shlex.quote(str(self.workspace))}\n"
            f'XUEXI_HOME={home} exec {shlex.join(self.xuexi)} "$@"',
            "next": f"cd {shlex.quote(str(ROOT))}\nexec {shlex.join(self._own_command('next'))}",
        }
        for name, script in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n", "utf-8")
            (folder / name).chmod(0o755)
        (folder / "prompt.md").write_text(self._prompt(folder), "utf-8")
        return folder

    def _prompt(self, folder: Path) -> str:
        from xuexi_core import open_session
        from xuexi_core.daemon.words import usage

        async def read() -> list[str]:
            async with open_session(self.folder / "preset.yaml", workspace=self.workspace) as it:
                return [it.prompt, *map(usage, it.tools)]

        os.environ.update(self.environment)
        how = (
            f"Run `{folder}/next` to be given a task, and do it with `{folder}/xuexi call TOOL`, "
            "followed by KEY=VALUE words or one JSON object. A screenshot is a file to look at. "
            "Each task has one try, and is over when the page says that it has ended. "
            "Then, or to give a task up, run `next` again. Use nothing else."
        )
        return "\n\n".join([how, *asyncio.run(read())]) + "\n"

    def _own_command(self, name: str) -> list[str]:
        return [sys.executable, "-m", "benchmarks.miniwob", name, str(self.folder)]
