"""Gives a turret's icon as many barrels as the mount has guns.

An icon keeps its barrels in the group `barrels`, each drawn about x = 0 and moved into place. The
group's `data-face` is the width that they may take up, and `data-pitch` their usual spacing.
"""

from copy import deepcopy
from functools import cache
from xml.etree import ElementTree

_MIDDLE = 32
#: A barrel is narrowed only once its spacing is under this share of the usual.
_CLOSEST = 0.7


@cache
def with_barrels(icon: str, count: int) -> str:
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    root = ElementTree.fromstring(icon)
    (group,) = root.iterfind(".//*[@id='barrels']")
    usual = float(group.attrib["data-pitch"])
    pitch = min(usual, float(group.attrib["data-face"]) / count)
    width = min(1, pitch / (_CLOSEST * usual))
    group[:] = [deepcopy(group[0]) for _ in range(count)]
    for number, barrel in enumerate(group):
        x = _MIDDLE + (number - (count - 1) / 2) * pitch
        barrel.set("transform", f"translate({x:g}) scale({width:g} 1)")
    return ElementTree.tostring(root, encoding="unicode")
