"""A picture as the bytes of a PNG file."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage


def png_bytes(image: QImage, title: str) -> bytes:
    image.setText("Title", title)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs wrongly ask for bytes
    return bytes(buffer.data().data())
