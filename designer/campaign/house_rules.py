"""Editing, adding and deleting the entries of a campaign's rules."""

from designer.campaign.campaign import Campaign
from designer.campaign.rulebook import catalogues, usage
from designer.model.catalogue import Entry
from designer.model.errors import Refusal
from designer.model.words import clean_name
from designer.rules.homebrew import EntryKey, fresh_id, revised, with_homebrew
from designer.store.tables import CatalogueRow


def change_entry(campaign: Campaign, key: EntryKey, entry: Entry, verb: str = "change") -> None:
    """Store an entry's new values.

    The entry comes from `homebrew.revised`, which has checked it.
    """
    with campaign.action(f"{verb} {entry.name}") as action:
        (row,) = catalogues.store(action.session, {key: entry})
        action.about(row)


def add_entry(campaign: Campaign, model: EntryKey, name: str) -> EntryKey:
    """Add a copy of the model under a new name.

    Its numbers are the user's own, not the author's.
    """
    name, rulebook = clean_name(name), campaign.rulebook
    siblings = model.siblings(rulebook)
    if not model.declared.extensible:
        raise Refusal(f"The rows of the {model.table_name} can be changed, but not added to.")
    require_free_name(campaign, model._replace(id=""), name)
    with campaign.action(f"add {name}") as action:
        # The file's own ids, since a command may have added one that the window has not seen.
        stored = (key for key in catalogues.rows_by_key(action.session) if key[:2] == model[:2])
        key = model._replace(id=fresh_id(name, (key.id for key in stored)))
        added = {key: revised(key, None, name, siblings[model.id].values)}
        # This refuses one entry too many.
        with_homebrew(rulebook, added)
        action.about(*catalogues.store(action.session, added))
    return key


def require_free_name(campaign: Campaign, key: EntryKey, name: str) -> None:
    for other in key.siblings(campaign.rulebook).values():
        if other.id != key.id and other.name.casefold() == name.casefold():
            raise Refusal(f"name: the {key.table_name} already include {other.name}.")


def delete_entry(campaign: Campaign, key: EntryKey) -> None:
    with campaign.action("delete a rule") as action:
        row = action.about(catalogues.rows_by_key(action.session, key.id)[key])
        if key.stock:
            raise Refusal(f"{row.name} comes with Hardpoint: it can be changed, but not deleted.")
        usage.require_unused(action.session, row)
        action.name = f"delete {row.name}"
        action.session.delete(row)


def key_of_row(campaign: Campaign, row_id: int) -> EntryKey | None:
    with campaign.reading() as session:
        row = session.get(CatalogueRow, row_id)
        return catalogues.key_of(row) if row else None
