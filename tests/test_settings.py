"""A `.env` as people save it."""

import logging
import re
from pathlib import Path

import pytest

from bot.operating.logs import RedactingFormatter
from bot.settings import BadSettings, Settings, load_settings, save_token

EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def from_file(content):
        Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings()

    return from_file


@pytest.mark.parametrize(
    "content",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\n",
        'DISCORD_TOKEN="a.b-c"\n',
        "  DISCORD_TOKEN = ' a.b-c '  \n",
        "export DISCORD_TOKEN=a.b-c # mine\n",
        "OTHER_KEY=1\n\ndiscord_token=a.b-c\nSHARD_COUNT=\n",
        "Kim's bot settings\n=====\nDISCORD_TOKEN=a.b-c\n",
    ],
)
def test_the_token_is_read(load, content):
    assert load(content).token() == "a.b-c"


@pytest.mark.parametrize("given", ['"a.b-c"', "'a.b-c'", ' "a.b-c"\r'])
def test_a_token_in_quotes_works_in_the_environment(load, monkeypatch, given):
    monkeypatch.setenv("DISCORD_TOKEN", given)
    assert load("").token() == "a.b-c"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# Mine\nDISCORD_TOKEN=\n\nA='x\ny' # é\n",
            "DISCORD_TOKEN=a.b-c\n# Mine\n\nA='x\ny' # é\n",
        ),
        ("\ufeffA=1\r\n\r\nexport discord_token = ''\r\n", "DISCORD_TOKEN=a.b-c\r\nA=1\r\n\r\n"),
        ("Kim's settings\nA=1", "DISCORD_TOKEN=a.b-c\nKim's settings\nA=1"),
        ("DISCORD_TOKEN=\nA=1\nDISCORD_TOKEN", "DISCORD_TOKEN=a.b-c\nA=1\n"),
    ],
)
def test_saving_the_token_keeps_the_other_lines_and_shuts_others_out(load, before, after):
    assert not load(before).has_token
    save_token("a.b-c")
    assert Path(".env").read_bytes() == after.encode()
    assert Path(".env").stat().st_mode & 0o777 == 0o600
    assert load_settings().token() == "a.b-c"


def test_the_example_shows_every_setting_at_its_default(load):
    uncommented = re.sub(r"(?m)^# (?=[A-Z_]+=)", "", EXAMPLE.read_text())
    assert set(re.findall(r"(?m)^(\w+)=", uncommented.lower())) == set(Settings.model_fields)
    assert load(uncommented) == load("")


@pytest.mark.parametrize(("ids", "held"), [("0-2", (0, 1, 2)), ("3", (3,)), ("0, 2-3", (0, 2, 3))])
def test_shard_ranges(load, ids, held):
    assert load(f"SHARD_IDS={ids}\nSHARD_COUNT=4").shards.ids == held


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("DISCORD_TOKN=secret", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=“secret”", "odd character"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "Save it again as UTF-8"),
        ("DISCORD_TOKEN=secret\nCOMPUTER_PAUSE=nan", "COMPUTER_PAUSE"),
        ("DISCORD_TOKEN=secret\nSHARD_IDS=0-1", "needs a SHARD_COUNT"),
        ("DISCORD_TOKEN=secret\nSHARD_IDS=3-1\nSHARD_COUNT=4", "SHARD_IDS: write it as a range"),
        ('DISCORD_TOKEN="secret', "line 1 of .env.*quote"),
        ("DISCORD_TOKEN=secret\r\n\r\n\r\nDATABASE_PATH='a.db\r\n", "line 4 of .env.*quote"),
        ('OTHER="a\nDISCORD_TOKEN="secret"', "line 1 of .env.*quote"),
        ("DISCORD_TOKEN=secret\nDATABASE_PATH: a.db", "line 2 of .env.*NAME=value"),
        ("DISCORD_TOKEN=secret\nDATABASE_PATH=~no-such-user/a.db", "DATABASE_PATH.*~no-such-user"),
        ('DISCORD_TOKEN=secret\nDATABASE_PATH="C:\\new\\table.db"', "DATABASE_PATH.*double quotes"),
    ],
)
def test_a_bad_file_is_named_without_the_token(load, content, named):
    with pytest.raises(BadSettings, match=named) as refusal:
        load(content).token()
    assert "secret" not in str(refusal.value)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("written", [r"C:\new\table.db", r"'C:\new\table.db'"])
def test_a_windows_path_is_read_bare_or_in_single_quotes(load, written):
    assert load(f"DATABASE_PATH={written}").database_path == Path(r"C:\new\table.db")


def test_a_folder_named_env_is_no_settings_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env").mkdir()
    assert load_settings() == Settings()


def test_a_traceback_that_quotes_tokens_is_logged_without_them():
    error = ValueError("/webhooks/1/secret-1/messages /interactions/2/secret-2/callback secret-3")
    record = logging.makeLogRecord({"name": "bot", "exc_info": (ValueError, error, None)})
    assert RedactingFormatter("secret-3").format(record).count("[token]") == 3
