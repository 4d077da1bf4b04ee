"""Changes to a ship's named people. Each gives a new design, or a refusal."""

from collections.abc import Mapping
from dataclasses import replace

from designer.model.design import CAPTAIN, MAX_COMPANY, NO_POST, Design, Person
from designer.model.errors import Refusal
from designer.model.values import Value, Values
from designer.rules.interface import People, Ruleset


def signed_on(design: Design, person: Person) -> Design:
    """Add a person. Whoever held her post is left with none."""
    if len(design.company) >= MAX_COMPANY:
        raise Refusal(f"A ship has at most {MAX_COMPANY} named people.")
    newcomer = replace(person, post=NO_POST)
    return posted(design.with_company((*design.company, newcomer)), newcomer, person.post)


def named(people: People, design: Design, name: str, post: str) -> Design:
    """Give a name to the hired hand at a post, who takes his figures with him."""
    mount = design.mount(post)
    keys = people.keys_at(post)
    settings = mount.settings if mount else design.settings
    figures = Values({own: settings[key] for key, own in keys.items() if key in settings})
    rest = settings.updated(dict.fromkeys(keys))
    if mount:
        design = design.with_mounts(
            replace(each, settings=rest) if each is mount else each for each in design.mounts
        )
    else:
        design = replace(design, settings=rest)
    return signed_on(design, Person(name, figures, post))


def with_name_at(people: People, design: Design, name: str, post: str) -> Design:
    """Put the person of that name at a post. Whoever was there stays aboard.

    A new name is a new person, and no name leaves the post to a hired hand.
    """
    holder = design.holder(post)
    if holder and holder.name.casefold() == name.casefold():
        return amended(design, holder, replace(holder, name=name))
    if known := next((p for p in design.company if p.name.casefold() == name.casefold()), None):
        return posted(design, known, post)
    if holder:
        design = posted(design, holder, NO_POST)
    return named(people, design, name, post) if name else design


def with_mounts_people(people: People, design: Design) -> Design:
    """Make a person of each name that stands among a mount's settings, as in a file."""
    key = people.name_key
    names = {mount.id: mount.settings.text(key) for mount in design.mounts if key in mount.settings}
    if names:
        design = design.with_mounts(
            replace(mount, settings=mount.settings.updated({key: None})) for mount in design.mounts
        )
    for post, name in names.items():
        design = named(people, design, name, post) if name else design
    return design


def dismissed(design: Design, person: Person) -> Design:
    return design.with_company(_others(design, person))


def amended(design: Design, person: Person, now: Person) -> Design:
    return design.with_company((*_others(design, person), now))


def with_figures(rules: Ruleset, person: Person, changes: Mapping[str, Value]) -> Person:
    """A figure that equals its default is not kept, so that it goes on following the default."""
    bare = replace(person, figures=person.figures.updated(dict.fromkeys(changes)))
    usual = rules.crewing.person_values(bare)
    kept = {key: value for key, value in changes.items() if value != usual[key]}
    return replace(person, figures=bare.figures.updated(kept))


def posted(design: Design, person: Person, post: str) -> Design:
    """Send a person to a post. Whoever held it takes the one that she leaves."""
    others = [
        replace(each, post=person.post) if post and each.post == post else each
        for each in _others(design, person)
    ]
    return design.with_company((*others, replace(person, post=post)))


def posts(design: Design) -> list[str]:
    return [CAPTAIN, *(mount.id for mount in design.mounts)]


def keeping_posts(before: Design, after: Design) -> Design:
    """The rearmed design with the people that she had before.

    Whoever has lost her weapon takes the nearest free one in that position, a new one first.
    """
    free = [mount for mount in after.mounts if not before.holder(mount.id)]

    def kept(person: Person) -> Person:
        old = before.mount(person.post)
        if old is None or after.mount(old.id):
            return person
        successor = min(
            (mount for mount in free if mount.position == old.position),
            key=lambda mount: (bool(before.mount(mount.id)), abs(mount.slot - old.slot)),
            default=None,
        )
        if successor is None:
            return replace(person, post=NO_POST)
        free.remove(successor)
        return replace(person, post=successor.id)

    return after.with_company(map(kept, before.company))


def _others(design: Design, person: Person) -> list[Person]:
    """Namesakes can be alike in every way, so only one of them is taken out."""
    others = list(design.company)
    if person not in others:
        raise Refusal(f"{person.name} has changed, or is no longer aboard {design.name}.")
    others.remove(person)
    return others
