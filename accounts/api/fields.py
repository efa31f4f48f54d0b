from base64 import b64decode
from io import BytesIO
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers

from common.links import share_url


class PictureField(serializers.CharField):
    """Reads a file, and writes the address of the `Picture` with an id."""

    def __init__(self, **options: Any) -> None:
        about = "Sent as a file in base64, and answered as an address. Null for none."
        super().__init__(allow_null=True, required=False, help_text=about, **options)
        # They are for text, and would be given the file.
        self.validators = []

    def to_internal_value(self, data: Any) -> Any:
        try:
            return BytesIO(b64decode(super().to_internal_value(data)))
        except ValueError as error:
            raise serializers.ValidationError(_("Send the picture in base64.")) from error

    def to_representation(self, value: str) -> str:
        return share_url(self.context["request"], reverse("accounts:picture", args=[value]))
