from .base import *

INSTALLED_APPS += [
    "hives",
    # "retired",
]
