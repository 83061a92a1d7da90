"""Settings, from the environment or a `.env` file in the working folder."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.store.files import Shards

_ENV_FILE = Path(".env")
_ENCODING = "utf-8-sig"
_AROUND_A_TOKEN = " \t\r\n\u00a0'\""  # Docker's --env-file passes quotes on
_OFF = {"off", "no", "none", "false", "0"}
_SHARD_RANGE = re.compile(r"([0-9]{1,5})(?: *- *([0-9]{1,5}))?")


class BadSettings(Exception):
    """A setting is wrong. The message is one line that says what to fix."""


def _shard_range(text: str) -> range:
    """The shard ids in text such as `2` or `0-3`."""
    if found := _SHARD_RANGE.fullmatch(text.strip()):
        first = int(found[1])
        last = int(found[2] or found[1])
        if first <= last:
            return range(first, last + 1)
    raise ValueError("write it as a range such as 0-3, or a list such as 0,2")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=_ENV_FILE,
        env_file_encoding=_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    database_path: Path = Path("crazy-eights.db")
    backup_folder: Path | None = None
    computer_pause: float = Field(default=1.0, ge=0, le=10)
    search_workers: int = Field(default=1, ge=0, le=32)
    move_log_days: int = Field(default=30, ge=1, le=3650)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None

    @field_validator("database_path", "backup_folder")
    @classmethod
    def _read_path(cls, path: Path | None) -> Path | None:
        """Expand `~`, and refuse a Windows path that double quotes have mangled."""
        if path is None:
            return None
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError(
                r"it holds a control character, which is what \n or \t means in double quotes. "
                "Write the path without quotes"
            )
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError(f"{path.parts[0]} is nobody's home. Write the full path") from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_ranges(cls, given: object) -> object:
        """Turn text such as `0-3,7` into a sorted list of shard ids."""
        if not isinstance(given, str):
            return given
        ids: set[int] = set()
        for part in given.split(","):
            ids.update(_shard_range(part))
        return sorted(ids)

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT above its highest id")
        return self

    @property
    def shards(self) -> Shards | None:
        """The shards that this process serves, or None if it serves them all."""
        if self.shard_ids and self.shard_count:
            return Shards(self.shard_ids, self.shard_count)
        return None

    @property
    def backups(self) -> Path | None:
        """The folder for the daily backups, or None if they are off."""
        if not self.backup_folder:
            return self.database_path.resolve().parent
        if str(self.backup_folder).lower() in _OFF:
            return None
        return self.backup_folder.resolve()

    @property
    def has_token(self) -> bool:
        return bool(self.discord_token.get_secret_value().strip(_AROUND_A_TOKEN))

    def token(self) -> str:
        """The bot's token. Raises `BadSettings` if it is missing or cannot be one."""
        if not self.has_token:
            raise BadSettings(
                "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env, "
                "or start the bot in a terminal, where it asks for one."
            )
        return checked_token(self.discord_token.get_secret_value())


def checked_token(given: str) -> str:
    """A token without the spaces and quotes around it. Raises `BadSettings` if it cannot be one."""
    token = given.strip(_AROUND_A_TOKEN)
    if not re.fullmatch(r"[!-~]+", token):
        raise BadSettings("DISCORD_TOKEN holds a space or an odd character. Paste it again.")
    return token


def save_token(token: str) -> None:
    """Put the token in `.env`, which keeps its other lines and becomes its owner's alone."""
    file, kept = _ENV_FILE.resolve(), ""
    if file.exists():
        with file.open(encoding=_ENCODING, newline="") as old:
            for statement in parse_stream(old):
                text = statement.original.string
                if (statement.key or "").upper() == "DISCORD_TOKEN":
                    text = text.removesuffix(text.lstrip())  # the blank lines before it stay
                kept += text
    newline = "\r\n" if "\r\n" in kept else "\n"
    partial = file.with_name(f"{file.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    # The token goes first, where no unfinished line can swallow it.
    partial.write_bytes(f"DISCORD_TOKEN={token}{newline}{kept}".encode())
    partial.replace(file)


def _check_env_file() -> None:
    """Refuse a `.env` with a setting that cannot be parsed.

    dotenv would skip that line, which would leave the setting at its default unnoticed.
    """
    if not _ENV_FILE.is_file():
        return
    # Only a setting's name or an opening quote matters. Other text, such as a title, does no harm.
    looks_like_a_setting = re.compile(
        "|".join([r"=\s*['\"]", *Settings.model_fields]), re.IGNORECASE
    )
    with _ENV_FILE.open(encoding=_ENCODING) as file:
        for statement in parse_stream(file):
            text, line = statement.original
            if statement.error and looks_like_a_setting.search(text):
                # A statement starts with any blank lines before it, so skip those.
                line += text.removesuffix(text.lstrip()).count("\n")
                raise BadSettings(
                    f"Cannot read line {line} of .env. Write NAME=value, and close any quote."
                )


def _complaints(error: ValidationError) -> Iterator[str]:
    """Each of pydantic's complaints, after the name of its setting if it is about just one."""
    for fault in error.errors():
        message = fault["msg"].removeprefix("Value error, ")
        if fault["loc"]:
            yield f"{str(fault['loc'][0]).upper()}: {message}"
        else:
            yield message


def load_settings() -> Settings:
    """Read the settings, or raise `BadSettings`."""
    try:
        _check_env_file()
        return Settings()
    except ValidationError as error:
        words = "; ".join(_complaints(error))
        raise BadSettings(f"Fix this in .env or the environment. {words}.") from None
    except UnicodeError:
        raise BadSettings(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise BadSettings(f"Cannot read .env ({error.strerror}).") from None
