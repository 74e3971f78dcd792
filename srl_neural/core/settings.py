"""The base of typed settings, in config files and in checkpoints."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A table of a config file: typed, frozen, and refusing unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)
