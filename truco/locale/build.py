"""Build hook: merge each language's catalogues into the one file that Django reads."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for folder in {path.parent for path in Path(self.root).glob("truco/locale/*/*.po")}:
            catalogues = [polib.pofile(path) for path in sorted(folder.glob("*.po"))]
            merged = polib.POFile()
            merged.metadata = catalogues[0].metadata
            merged.extend(entry for catalogue in catalogues for entry in catalogue)
            (folder / "LC_MESSAGES").mkdir(exist_ok=True)
            merged.save_as_mofile(folder / "LC_MESSAGES" / "django.mo")
