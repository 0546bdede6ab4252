"""The model that the manual's Django example imports."""

from django.db import models


class Invoice(models.Model):
    id = models.TextField(primary_key=True)
    customer = models.TextField()
    status = models.TextField()

    class Meta:
        app_label = "billing"
        db_table = "invoices"
