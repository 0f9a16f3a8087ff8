INSTALLED_APPS = ["boats", "crews"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "regatta"}}
