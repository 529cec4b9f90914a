"""Which model a name means, which one is the default, and where its key is."""

from __future__ import annotations

import difflib
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import attrs
import llm
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import ModelSpec

from xuexi_llm._compatible import (
    DEEPSEEK_KEY_ENV,
    DEEPSEEK_KEY_NAME,
    DEEPSEEK_VISION,
    AsyncCompatible,
    Endpoint,
    deepseek,
    is_loopback,
)
from xuexi_llm._model import LlmModel

if TYPE_CHECKING:
    from xuexi_hookspecs.services import Store

Backend = llm.Model | llm.KeyModel | llm.AsyncModel | llm.AsyncKeyModel

DEFAULT_MODEL = "deepseek-flash"
_CHOICE_FILE = "model.json"
_CHOICE_VERSION = 1


def _no_model(message: str, hint: str) -> XuexiError:
    return XuexiError("USAGE", "NO_MODEL", message, hint)


def save_choice(home: Store, spec: ModelSpec) -> None:
    home.save(_CHOICE_FILE, _CHOICE_VERSION, {"model": attrs.asdict(spec)})


def default_spec(home: Store) -> ModelSpec:
    """The choice made with ``xuexi model``, else DeepSeek if it has a key, else ``llm``'s."""
    if saved := home.load(_CHOICE_FILE, _CHOICE_VERSION):
        return ModelSpec(**saved["model"])
    if find_key(DEEPSEEK_KEY_NAME, DEEPSEEK_KEY_ENV):
        return ModelSpec(id=DEFAULT_MODEL)
    if name := llm.get_default_model(default=None):
        return ModelSpec(id=name)
    raise _no_model(
        "No model is set up.", f"Run `xuexi model` to choose one, or set {DEEPSEEK_KEY_ENV}."
    )


def find_key(name: str, variable: str | None) -> str:
    """A key from ``llm``'s store, else from the environment, else ""."""
    try:
        return (llm.get_key(alias=name, env=variable) or "").strip()
    except ValueError:
        path = llm.user_dir() / "keys.json"
        raise _no_model(f"{path} is not valid JSON.", "Mend it or remove it.") from None


def is_plausible_key(key: str) -> bool:
    return key.isascii() and key.isprintable() and " " not in key


def find_model(spec: ModelSpec, key: str | None = None) -> LlmModel:
    """The model with its key. A ``key`` given here is used instead of the stored one."""
    backend = find_backend(spec)
    source = "this server is sent none"
    if backend.needs_key:
        key, source = (key, "as typed") if key else _key_of(backend.needs_key, backend.key_env_var)
        if not is_plausible_key(key):
            raise _no_model(
                f"The key for {spec.id} ({source}) has spaces or characters that no key has.",
                "Copy it again, and store it with `xuexi model`.",
            )
        backend.key = key
    vision = "image/png" in backend.attachment_types if spec.vision is None else spec.vision
    return LlmModel(spec.id, vision, backend, key, source)


def _key_of(name: str, variable: str | None) -> tuple[str, str]:
    if key := find_key(name, None):
        return key, f"`{name}` in llm's key store"
    if key := find_key(name, variable):
        return key, f"{variable} in the environment"
    other_way = f", or set {variable}" if variable else ""
    raise _no_model(f"The key `{name}` is not set.", f"Store it with `xuexi model`{other_way}.")


def find_backend(spec: ModelSpec) -> Backend:
    if spec.key_env and not (spec.key_env.isidentifier() and spec.key_env.isupper()):
        raise _no_model(
            "model.key_env must be the name of an environment variable, in capitals.",
            "Put the key itself in that variable, or store it with `xuexi model`.",
        )
    if spec.base_url:
        return _on_server(spec, spec.base_url)
    backend = _known(spec)
    if spec.key_env and isinstance(backend, AsyncCompatible):
        return AsyncCompatible(
            attrs.evolve(backend.endpoint, key_name=spec.key_env, key_env=spec.key_env)
        )
    if spec.key_env:
        backend.needs_key = backend.key_env_var = spec.key_env
    return backend


def _on_server(spec: ModelSpec, base_url: str) -> Backend:
    if not is_web_address(base_url):
        raise _no_model(
            "model.base_url is not a web address.", "Write it like http://127.0.0.1:11434/v1."
        )
    endpoint = deepseek(spec.id)
    # DeepSeek's key goes to DeepSeek's server only.
    if spec.key_env or base_url.rstrip("/").removesuffix("/v1") != endpoint.base_url:
        endpoint = Endpoint(spec.id, base_url, spec.key_env, spec.key_env, endpoint.vision)
    return _compatible(spec, endpoint)


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _compatible(spec: ModelSpec, endpoint: Endpoint) -> Backend:
    if spec.vision is not None:
        endpoint = attrs.evolve(endpoint, vision=spec.vision)
    return AsyncCompatible(endpoint)


def _known(spec: ModelSpec) -> Backend:
    if spec.id in DEEPSEEK_VISION:
        return _compatible(spec, deepseek(spec.id))
    known: dict[str, Backend] = {**llm.get_model_aliases(), **llm.get_async_model_aliases()}
    if spec.id in known:
        return _without_proxy(spec, known[spec.id])
    if spec.id.startswith("deepseek-"):
        return _compatible(spec, deepseek(spec.id))
    near = difflib.get_close_matches(spec.id, [*known, *DEEPSEEK_VISION], n=1)
    raise _no_model(
        f"llm knows no model {spec.id!r}." + (f" Did you mean {near[0]!r}?" if near else ""),
        "`xuexi model --list` shows the models; for your own server, give base_url too.",
    )


def _without_proxy(spec: ModelSpec, backend: Backend) -> Backend:
    """``llm`` would reach a local server of its extra-openai-models.yaml through a proxy."""
    from llm.default_plugins.openai_models import AsyncChat

    if type(backend) is not AsyncChat or not is_loopback(backend.api_base or ""):
        return backend
    endpoint = Endpoint(
        backend.model_name or backend.model_id,
        backend.api_base,
        key_name=backend.needs_key,
        vision=backend.vision,
        headers=backend.headers,
    )
    return _compatible(spec, endpoint)
