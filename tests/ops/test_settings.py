import pytest

from ops.errors import ServiceError
from ops.settings import load_settings
from tests.rigs.botapi import SECRET, TOKEN


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_environment_wins_over_a_dotenv_as_notepad_saves_it(tmp_path, monkeypatch):
    text = f"\ufeffSHILIAN_TELEGRAM_TOKEN={TOKEN}\r\n# 设备\r\nSHILIAN_DEVICE=cuda\r\nOTHER=1\r\n"
    (tmp_path / ".env").write_bytes(text.encode())
    monkeypatch.setenv("SHILIAN_DEVICE", "cpu")
    settings = load_settings()
    assert (settings.require_token(), settings.device) == (TOKEN, "cpu")
    assert SECRET not in repr(settings)


def test_a_pasted_token_loses_its_white_space(monkeypatch):
    monkeypatch.setenv("SHILIAN_TELEGRAM_TOKEN", f" {TOKEN}\n")
    assert load_settings().require_token() == TOKEN


@pytest.mark.parametrize("blank", ["", "  "])
def test_a_blank_token_is_a_missing_one(monkeypatch, blank):
    monkeypatch.setenv("SHILIAN_TELEGRAM_TOKEN", blank)
    with pytest.raises(ServiceError, match="SHILIAN_TELEGRAM_TOKEN is not set"):
        load_settings().require_token()


def test_the_default_database_is_a_file_in_the_users_data_folder(monkeypatch):
    monkeypatch.delenv("SHILIAN_DATABASE_URL")
    url = load_settings().database_url.get_secret_value()
    assert url.startswith("sqlite:///")
    assert url.endswith("shilian.db")


@pytest.mark.parametrize("name", ["BROKER_URL", "TELEGRAM_API_URL", "BATCH_SIZE", "LOG_LEVEL"])
def test_a_bad_value_is_named_and_not_echoed(monkeypatch, name):
    monkeypatch.setenv(f"SHILIAN_{name}", "amqp://guest:hunter2@127.0.0.1")
    with pytest.raises(ServiceError, match=f"^SHILIAN_{name} is not valid: [^\n]+$") as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


def test_a_dotenv_in_another_encoding_is_named(tmp_path):
    (tmp_path / ".env").write_text("SHILIAN_DEVICE=cpu", encoding="utf-16")
    with pytest.raises(ServiceError, match="UTF-8"):
        load_settings()
