"""How hulls, weapons and mounts are spoken of, in every ruleset."""

from collections import Counter

from designer.model.catalogue import Catalogue, Entry
from designer.model.condition import Track
from designer.model.design import CAPTAIN, PORT, STARBOARD, Design, Mount, Person
from designer.model.engagement import Engagement
from designer.rules.interface import Ruleset


def noun(entry: Entry) -> str:
    """The entry's name as it stands inside a sentence. A name such as "AC/20" keeps its case."""
    name = entry.name
    return name.lower() if name[1:] == name[1:].lower() else name


def a_noun(entry: Entry) -> str:
    name = noun(entry)
    return f"{'an' if name.startswith((*'aeiou8', '11', '18')) else 'a'} {name}"


def mount_name(catalogue: Catalogue, design: Design, mount: Mount) -> str:
    """A mount in words: "Port 2, heavy catapult" is the second from the bow on that side."""
    number = [other.id for other in design.at(mount.position)].index(mount.id) + 1
    return f"{mount.position.capitalize()} {number}, {noun(catalogue.weapons[mount.weapon])}"


def manned_mount_name(catalogue: Catalogue, design: Design, mount: Mount) -> str:
    """A mount with whoever is posted at it: "Port 2, heavy catapult (Mirelle)"."""
    name, person = mount_name(catalogue, design, mount), design.holder(mount.id)
    return f"{name} ({person.name})" if person else name


def track_name(rules: Ruleset, design: Design, track: Track) -> str:
    """A track in words, such as "Hull" or "Port 2, heavy catapult: shot"."""
    mount = design.mount(track.mount_id)
    if mount is None:
        return track.label
    return f"{mount_name(rules.catalogue, design, mount)}: {track.label.lower()}"


def post_name(catalogue: Catalogue, design: Design, post: str) -> str:
    if mount := design.mount(post):
        return mount_name(catalogue, design, mount)
    return "Captain" if post == CAPTAIN else "No post"


def figures_in_words(rules: Ruleset, person: Person) -> str:
    """A person's figures, such as "THAC0 11, skilled"."""
    values, said = rules.crewing.person_values(person), []
    for field in rules.about.people.fields:
        value = values[field.key]
        if isinstance(value, bool):
            said.append(f"{'' if value else 'not '}{field.label.lower()}")
        else:
            said.append(f"{field.label} {field.show(value)}")
    return ", ".join(said)


def mount_names(catalogue: Catalogue, engagement: Engagement) -> list[str]:
    """Every mount's name, with its person's, in the order by which battles number them."""
    return [
        manned_mount_name(catalogue, ship.design, mount)
        for ship in engagement.ships
        for mount in ship.design.mounts
    ]


def loadout_in_words(rules: Ruleset, design: Design) -> str:
    """Her weapons in words, such as "Each side: 2 × heavy catapult, light catapult"."""

    def tagged(mount: Mount) -> str:
        name, tag = noun(rules.catalogue.weapons[mount.weapon]), rules.looks.tag(design, mount)
        return f"{name} ({tag})" if tag else name

    listed = {}
    for position in dict.fromkeys(mount.position for mount in design.mounts):
        names = Counter(map(tagged, design.at(position)))
        parts = (
            name if times == 1 else f"{times} × {name}" for name, times in sorted(names.items())
        )
        listed[position] = ", ".join(parts)
    if PORT in listed and listed[PORT] == listed.get(STARBOARD):
        del listed[STARBOARD]
        listed = {"each side": listed.pop(PORT), **listed}
    return ". ".join(f"{where.capitalize()}: {what}" for where, what in listed.items()) or "Unarmed"
