"""One set of settings for both ways to run. Operators set environment variables."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from bgsite import environment
from common.static_files import fingerprint

# Lets annotations such as `ModelForm[Club]` be evaluated.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = environment.data_folder()
SECRET_KEY = environment.key("BGSITE_SECRET_KEY", DATA_DIR)
DICE_KEY = environment.key("BGSITE_DICE_KEY", DATA_DIR)
REDIS_URL = environment.redis_url()
RATE_LIMITS = os.environ.get("BGSITE_RATE_LIMITS", "on").lower() != "off"
OUTGOING_ALLOW = environment.networks("BGSITE_OUTGOING_ALLOW")
# A web process fills in what its limit on open files leaves room for.
MOST_SOCKETS = sys.maxsize
DEBUG = False

# The address in mail and in links to share. Without BGSITE_URL, `serve` fills in the one it prints.
SITE_URL = environment.site_url()
_host = urlsplit(SITE_URL).hostname
_https = SITE_URL.startswith("https")
# On a club's wifi the host is whatever the router handed out. Mail never trusts the Host header.
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if _host else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "bgsite.views.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS is for this host alone: its subdomains and the browsers' preload list are not the site's.
# The third is about `common.templatetags.sentences`, which takes the name `i18n` on purpose.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021", "templates.W003"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
# Over plain HTTP browsers ignore this header, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Any site's scripts may read the API. Browsers send no cookie with such a request.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = "^/api/"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["authorization", "content-type"]

INSTALLED_APPS = [
    "bgsite",
    "bgsite.demo",
    "players",
    "messaging",
    "fair_play",
    "learn",
    "tournaments",
    "club_records",
    "bots",
    "analysis",
    "ratings",
    "games.imports",
    "games",
    "clubs",
    "moderation",
    "activity",
    "accounts",
    "common",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "common.middleware.roomy_call_stack",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "common.static_files.StaticFiles",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "common.submissions.SubmitOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.languages.ReadersLanguage",
    "common.middleware.UnreadBodies",
    "common.middleware.ReadersTimeZone",
    "common.middleware.RefusalPages",
]
# How long a client may send nothing of its request, or take nothing of the answer.
CLIENT_SILENCE_SECONDS = 30
# A club's largest sheet comes back from its preview, and through the API, in base64.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 2**20
ROOT_URLCONF = "bgsite.urls"
TEMPLATES = [
    {
        "BACKEND": "common.templating.Templates",
        "NAME": "django",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "bgsite.context.every_page",
            ],
            "builtins": ["common.templatetags.site"],
            "libraries": {"i18n": "common.templatetags.sentences"},
        },
    }
]
FORM_RENDERER = "common.forms.Renderer"

# Files are served from where they were installed, so there is no collectstatic step.
STATIC_URL = f"/static/{fingerprint(ASSETS_DIR / 'static')}/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}"

DATABASES = {"default": environment.database(DATA_DIR)}
ON_SQLITE = DATABASES["default"]["ENGINE"] == "common.sqlite"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600

_email = environment.email()
EMAIL_ENABLED = bool(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("BGSITE_EMAIL_FROM") or f"bgsite@{_host or 'localhost'}"
globals().update(_email)

LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
_translated = sorted(to_language(path.parts[-3]) for path in LOCALE_PATHS[0].glob("*/*/django.mo"))
LANGUAGES = [
    (LANGUAGE_CODE, "English"),
    *((code, LANG_INFO[code]["name"]) for code in _translated),
]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"
USE_TZ = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["common.rendering.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["common.bounds.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "common.api.Pagination",
    "DEFAULT_SCHEMA_CLASS": "common.schema.Schema",
    "EXCEPTION_HANDLER": "common.api.error_response",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_TTL": None}
KNOX_TOKEN_MODEL = "knox.AuthToken"
SPECTACULAR_SETTINGS = {
    "TITLE": "bgsite",
    "DESCRIPTION": "Play matches, run tournaments and read ratings.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "PATH_CONVERTER_OVERRIDES": {
        "number": {"type": "integer", "minimum": 0, "maximum": 10**18 - 1}
    },
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay inline, so two apps can each have a `status` without a clash of names.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "common.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "accounts": {"level": "INFO"},
        "games": {"level": "INFO"},
    },
}
