import django
from django.conf import settings
from psycopg.conninfo import conninfo_to_dict
from stack import DATABASE_URL

options = conninfo_to_dict(DATABASE_URL)
database = {"ENGINE": "django.db.backends.postgresql", "NAME": options.pop("dbname"), "OPTIONS": options}
settings.configure(DATABASES={"default": database})
django.setup()
