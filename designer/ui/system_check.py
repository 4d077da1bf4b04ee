"""Finding out, before Qt aborts over it, that the system lacks something. Imports no Qt."""

import ctypes
import os
import sys

from designer.model.errors import Refusal

#: Each library with the Debian or Ubuntu package that holds it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def require_qt_libraries(*, for_x11: bool = False) -> None:
    if not sys.platform.startswith("linux"):
        return
    needed = _ALWAYS | (_FOR_X11 if for_x11 else {})
    if missing := [library for library in needed if not _loads(library)]:
        raise Refusal(
            f"Qt needs system libraries that are missing here: {', '.join(missing)}.\n"
            "On Debian or Ubuntu, install them with:\n"
            f"  sudo apt-get install {' '.join(needed[library] for library in missing)}"
        )


def require_desktop() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    require_qt_libraries(for_x11=platform == "xcb")
    if sys.platform.startswith("linux") and platform == "xcb" and not _display_answers():
        raise Refusal("There is no display to open the window on. For the commands, see --help.")


def _display_answers() -> bool:
    """Whether a display can be reached.

    Without one Qt either aborts, or runs on unseen with the campaign locked.
    """
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    try:
        require_qt_libraries()
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None
