"""The course's HTTP interface: the pages of each skin, and the calls that both make."""

import time
from pathlib import Path
from typing import TypeVar

import attrs
import cattrs
from aiohttp import web

from ._progress import Progress, Stretch
from .hosting import HOST, Templates

T = TypeVar("T")

HERE = Path(__file__).parent
PROGRESS = web.AppKey("progress", dict[str, Progress])
routes = web.RouteTableDef()
templates = Templates(HERE / "templates")


@attrs.frozen
class Answers:
    answers: dict[str, list[str]]


@attrs.frozen
class Post:
    text: str = attrs.field(validator=attrs.validators.matches_re(r"(?s)\s*\S.*"))


def make_app(progress: dict[str, Progress]) -> web.Application:
    app = web.Application()
    app[PROGRESS] = progress
    app.add_routes([*routes, web.static("/static", HERE / "static")])
    return app


def _progress(request: web.Request) -> Progress:
    return request.app[PROGRESS][request.match_info["skin"]]


async def _body(request: web.Request, shape: type[T]) -> T:
    try:
        return cattrs.structure(await request.json(), shape)
    except (ValueError, cattrs.BaseValidationError) as error:
        problems = "; ".join(cattrs.transform_error(error))
        raise web.HTTPBadRequest(text=f"Expected {shape.__name__} as JSON: {problems}") from error


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    raise web.HTTPFound("/en/")


@routes.get("/en/{view:(video|document|quiz|discussion)?}")
async def single_page_app(request: web.Request) -> web.Response:
    return templates.page("en.html")


@routes.get("/{skin:zh}/{frame:(cards|video|document|quiz|discussion)?}")
async def framed_page(request: web.Request) -> web.Response:
    # To a browser these two names are different sites, so each level of frames is cross-site.
    other_site = request.url.origin().with_host("localhost" if request.url.host == HOST else HOST)
    template = f"zh/{request.match_info['frame'] or 'index'}.html"
    return templates.page(template, other_site=other_site, **_progress(request).for_page())


@routes.get("/score/{skin:zh|en}")
async def score(request: web.Request) -> web.Response:
    return web.json_response([attrs.asdict(task) for task in _progress(request).score()])


@routes.get("/api/{skin:zh|en}/lesson")
async def lesson(request: web.Request) -> web.Response:
    return web.json_response(_progress(request).for_page(), headers={"Cache-Control": "no-store"})


@routes.post("/api/{skin:zh|en}/{medium:video|document}")
async def shown(request: web.Request) -> web.Response:
    progress = _progress(request)
    coverage = progress.video if request.match_info["medium"] == "video" else progress.document
    coverage.add(await _body(request, Stretch), time.monotonic())
    return web.json_response({})


@routes.post("/api/{skin:zh|en}/interruption")
async def interruption(request: web.Request) -> web.Response:
    progress = _progress(request)
    question = progress.lesson.interruption
    if question is None:
        raise web.HTTPNotFound(text="This lesson's video has no question.")
    right = question.is_right((await _body(request, Answers)).answers.get(question.id, ()))
    progress.interruption_answered |= right
    return web.json_response({"right": right})


@routes.post("/api/{skin:zh|en}/quiz")
async def quiz(request: web.Request) -> web.Response:
    progress, body = _progress(request), await _body(request, Answers)
    if progress.marks is not None:
        raise web.HTTPConflict(text="The quiz allows one attempt, and it has been used.")
    progress.grade(body.answers)
    return web.json_response({"marks": progress.marks})


@routes.post("/api/{skin:zh|en}/discussion")
async def discussion(request: web.Request) -> web.Response:
    progress = _progress(request)
    progress.posts.append((await _body(request, Post)).text)
    return web.json_response({"posts": progress.posts})
