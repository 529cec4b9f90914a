import pytest


@pytest.fixture(autouse=True)
def _no_model_set_up(tmp_path, monkeypatch):
    monkeypatch.setenv("LLM_USER_PATH", str(tmp_path / "llm"))
    monkeypatch.setenv("XUEXI_HOME", str(tmp_path / "home"))
    for name in ("DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
