"""A ship's named people as the keys of a design file."""

from collections.abc import Mapping
from typing import Any

from designer.exchange.punctuation import plain, plain_values
from designer.exchange.toml_text import text_at, within
from designer.model.design import CAPTAIN, MAX_COMPANY, NO_POST, Design, Mount, Person
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind, match_keys, read_fields
from designer.model.printed import mount_place
from designer.model.words import match_id, quoted
from designer.rules import company
from designer.rules.interface import Ruleset

COMPANY = "company"

_PLAYER = Field("player", "", Kind.FLAG)
_NONE = "none"


def with_listed_people(rules: Ruleset, design: Design, listed: object) -> Design:
    """Sign on those whom a file lists under `company`."""
    items = [] if listed is None else listed if isinstance(listed, list) else [listed]
    if len(items) > MAX_COMPANY:
        raise Refusal(f"{COMPANY} lists {len(items)} people; the limit is {MAX_COMPANY}.")
    for number, item in enumerate(items, start=1):
        with within(f"{COMPANY}, entry {number}"):
            person = _person(rules, design, item)
            if holder := design.holder(person.post):
                raise Refusal(f"post: {holder.name} holds it already.")
            design = company.signed_on(design, person)
    return design


def mount_keys(rules: Ruleset, design: Design, mount: Mount) -> dict[str, Any]:
    """A mount's settings, with its person if she can be written there."""
    person = design.holder(mount.id)
    if person is None or not _written_on_mount(rules, design, person):
        return dict(mount.settings)
    return {rules.about.people.name_key: person.name, **person.figures, **mount.settings}


def company_keys(rules: Ruleset, design: Design) -> dict[str, Any]:
    """Everyone whom `mount_keys` leaves out."""
    names = _post_names(design)
    listed = [
        {
            "name": person.name,
            **({"post": names[person.post]} if person.post else {}),
            **person.figures,
            **({_PLAYER.key: True} if person.player else {}),
        }
        for person in design.company
        if not _written_on_mount(rules, design, person)
    ]
    return {COMPANY: listed} if listed else {}


def _written_on_mount(rules: Ruleset, design: Design, person: Person) -> bool:
    people, mount = rules.about.people, design.mount(person.post)
    if not people.name_key or mount is None or person.player:
        return False
    return not any(key in mount.settings for key in people.at_weapon)


def _person(rules: Ruleset, design: Design, item: object) -> Person:
    if not isinstance(item, str | Mapping):
        raise Refusal(f"{quoted(item)} is neither a name nor a table with a name key.")
    fields = rules.about.people.fields
    raw = {"name": item} if isinstance(item, str) else item
    keys = match_keys(raw, ("name", "post", _PLAYER.key, *(field.key for field in fields)))
    if "name" not in keys:
        raise Refusal("it has no name key.")
    posts = {name: post for post, name in _post_names(design).items()}
    post = match_id(plain(text_at(keys, "post", _NONE)), posts, "post")
    figures = {field.key: keys[field.key] for field in fields if field.key in keys}
    return Person(
        text_at(keys, "name"),
        read_fields(plain_values(figures, fields), fields),
        posts[post],
        bool(_PLAYER.read(keys.get(_PLAYER.key, False))),
    )


def _post_names(design: Design) -> dict[str, str]:
    """What a file calls each post, such as "port 2", since a mount's id is its campaign's own."""
    places = {mount.id: mount_place(design, mount)[0].lower() for mount in design.mounts}
    return {CAPTAIN: CAPTAIN, **places, NO_POST: _NONE}
