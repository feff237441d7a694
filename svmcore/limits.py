"""Every size limit. A host lowers one by setting its variable, such as SVMLAB_MAX_FILE_MB=20."""

import os

from svmcore.errors import InputError


def _limit(name: str, default: int) -> int:
    variable = f"SVMLAB_MAX_{name}"
    setting = os.environ.get(variable, str(default))
    if not setting.isdecimal() or not 1 <= int(setting) <= default:
        raise InputError("core.bad_limit", variable=variable, value=setting, most=default)
    return int(setting)


LESSON_POINTS = _limit("LESSON_POINTS", 500)
FRACTION_POINTS = _limit("FRACTION_POINTS", 30)
DICHOTOMY_POINTS = _limit("DICHOTOMY_POINTS", 12)
FILE_MB = _limit("FILE_MB", 200)
ROWS = _limit("ROWS", 2_000_000)
COLUMNS = _limit("COLUMNS", 5_000)
CLASSES = _limit("CLASSES", 100)
LINK_CHARACTERS = _limit("LINK_CHARACTERS", 8_000)
