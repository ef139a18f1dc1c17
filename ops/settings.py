"""Settings, from `SHILIAN_*` variables in the environment or in `.env`."""

from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from ops.errors import ServiceError

PREFIX = "SHILIAN_"

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


def _default_database() -> SecretStr:
    return SecretStr(f"sqlite:///{user_data_path('shilian') / 'shilian.db'}")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    telegram_token: SecretStr | None = None
    telegram_api_url: HttpUrl = HttpUrl("https://api.telegram.org")
    database_url: SecretStr = Field(default_factory=_default_database)
    broker_url: SecretStr | None = None
    device: str = "auto"
    log_level: LogLevel | None = None
    batch_size: int = Field(default=4, ge=1, le=64)
    write_seconds: float = Field(default=30, gt=0, le=3600)  # for one piece
    lease_seconds: float = Field(default=10, gt=0, le=3600)  # before a silent worker is dead
    wait_seconds: float = Field(default=600, gt=0, le=86400)  # for a worker to take a job

    @field_validator("broker_url")
    @classmethod
    def _is_redis(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("redis://", "rediss://")):
            raise ValueError("it should start with redis:// or rediss://")
        return url

    def require_token(self) -> str:
        if not self.telegram_token:
            raise ServiceError(
                f"{PREFIX}TELEGRAM_TOKEN is not set. Get a token from @BotFather in Telegram, "
                "or try `shilian chat`, which needs none."
            )
        return self.telegram_token.get_secret_value()

    def require_broker(self) -> str:
        if not self.broker_url:
            raise ServiceError(
                f"{PREFIX}BROKER_URL is not set. Point it at Redis (redis://127.0.0.1:6379/0), "
                "or run `shilian serve`, which needs none."
            )
        return self.broker_url.get_secret_value()


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            f"{PREFIX}{str(fault['loc'][0]).upper()} is not valid: "
            + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        )
        raise ServiceError("; ".join(faults) + ".") from None
    except (OSError, UnicodeError) as error:
        raise ServiceError(f".env cannot be read as UTF-8 text: {error}") from None
