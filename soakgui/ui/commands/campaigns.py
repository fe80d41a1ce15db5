"""Commands for the party's way from fight to fight, its journal and its pack."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from soakgui.core.base.errors import Refusal
from soakgui.core.base.stays import day_of
from soakgui.core.play import party
from soakgui.storage import disk
from soakgui.tracker import Tracker
from soakgui.ui.commands.base import Commands
from soakgui.ui.commands.encounters import EncounterCommands
from soakgui.ui.dialogs.prompts import ChoicePrompt, Question
from soakgui.ui.fight.workspace import Workspace

if TYPE_CHECKING:
    from soakgui.core.play.campaigns import Chapter, Standing


class CampaignCommands(Commands):
    def __init__(
        self, encounters: EncounterCommands, workspace: Callable[[], Workspace | None]
    ) -> None:
        super().__init__(encounters.dialogs, workspace)
        self._encounters = encounters
        self._ahead: Standing | None = None
        """The campaign, if its party had moved on when the open fight was last looked at."""
        self._looked_at: object = None

    def is_behind(self) -> bool:
        """The other files are read only when the open one's place in a campaign has changed."""
        if not self.is_open() or not self.encounter.fight.campaign or self.encounter.fight.round:
            return False
        from soakgui.core.play.campaigns import chapter_of

        own = chapter_of(self.encounter.fight, str(self.encounter.path))
        if (place := (self.encounter, own.campaign, own.origin)) != self._looked_at:
            self._looked_at, self._ahead = place, self.session.standing()
        return not own.is_played and self._ahead is not None and self._ahead.is_ahead_of(own)

    def catch_up(self) -> None:
        if standing := self.session.standing():
            self.with_current(
                standing, lambda chapter: self._bring(Tracker.open(Path(chapter.path)))
            )

    def before_starting(self, start: Callable[[], object]) -> None:
        if not self.is_behind():
            start()
            return
        text = "This fight does not have the party as it stands now."
        answers = {"Bring it up to date": self.catch_up, "Start as it is": start}
        self.dialogs.show(Question(self.dialogs, "The party has moved on", text, answers))

    def with_current(self, standing: "Standing", then: Callable[["Chapter"], object]) -> None:
        """At a fork it asks first, and stores the answer in the encounter that is chosen."""
        from soakgui.core.play.campaigns import settle
        from soakgui.core.views.chapters import party_in_words

        def keep(n: int) -> None:
            tracker = Tracker.open(Path(standing.heads[n].path))
            if tracker.file.path == self.session.path:
                self.encounter.act("Keep this party", lambda fight: settle(fight, standing))
            else:
                tracker.act("Keep this party", lambda fight: settle(fight, standing))
                tracker.require_saved()
            then(standing.heads[n])

        if standing.current:
            then(standing.current)
        elif not standing.heads:
            raise Refusal(f"{standing.campaign.name} has no party yet")
        else:
            options = [
                (f"{c.title}, day {day_of(c.hours):,}", n) for n, c in enumerate(standing.heads)
            ]
            title, caption = "The party went two ways", "Which is the party as it stands now?"
            prompt = ChoicePrompt(self.dialogs, title, "Keep it", caption, options, keep)
            for each in standing.heads:
                health = party_in_words(Tracker.open(Path(each.path)).fight())
                prompt.body.addWidget(prompt.ui.hint(f"{each.title}: {health}"))
            self.dialogs.show(prompt)

    def _bring(self, source: Tracker, outranks: tuple[str, ...] = ()) -> None:
        self.encounter.act(
            "Bring party", lambda f: party.bring_party(f, source.encounter, outranks)
        )
        self.session.messages.say(f"The party is as it was in {source.encounter.title}.")
        self._encounters.point_out_dying()

    def _warn(
        self, source: Tracker, into: Tracker | None, go_on: Callable[[tuple[str, ...]], object]
    ) -> None:
        from soakgui import campaign

        if warned := campaign.warning(source, self.session.standing(source.file.path), into):
            answers = {
                "Keep the newer": lambda: None,
                "Take the older party": lambda: go_on(warned.outranks),
            }
            self.dialogs.show(
                Question(self.dialogs, "That party is out of date", warned.text, answers)
            )
        else:
            go_on(())

    def bring_party(self) -> None:
        from soakgui.ui.dialogs.browser import PartyPicker

        def chosen(path: Path) -> None:
            source = Tracker.open(path)
            self._warn(source, self.encounter.tracker, partial(self._bring, source))

        self.dialogs.show(PartyPicker(self.dialogs, chosen))

    def next_encounter(self, source: Tracker | None = None) -> None:
        from soakgui.ui.dialogs.campaign import NextEncounterDialog

        old = source or self.encounter.tracker

        def ask(outranks: tuple[str, ...]) -> None:
            standing = self.session.standing(old.file.path)
            dialog = NextEncounterDialog(
                self.dialogs,
                old,
                standing,
                outranks,
                self._encounters.start,
                self._encounters.open_path,
            )
            self.dialogs.show(dialog)

        self._warn(old, None, ask)

    def choose(self) -> None:
        from soakgui.ui.dialogs.campaign import CampaignDialog

        self.dialogs.show(CampaignDialog(self.dialogs))

    def journal(self) -> None:
        from soakgui.ui.dialogs.journal import JournalDialog

        self.dialogs.show(JournalDialog(self.dialogs, self.export_journal))

    def write_note(self, text: str, shared: bool) -> None:
        from soakgui.ui.dialogs.journal import write_note

        write_note(self.dialogs, text, shared, self.workspace.log.line.clear)

    def export_journal(self) -> None:
        from soakgui import campaign
        from soakgui.render.documents import journal_pdf

        tracker, standing = self.encounter.tracker, self.session.standing()
        paper = "Letter" if self.session.settings.handout_format == "Letter" else "A4"

        def export(kind: str) -> None:
            reader, suffix = kind.split()
            data = campaign.journal_of(tracker, standing, for_gm=reader == "GM")
            data = journal_pdf(data, paper) if suffix == "pdf" else data
            self._save("Export the journal", f"journal {reader}", suffix, data)

        options = [
            (f"For {who}, as {name}", f"{reader} {suffix}")
            for who, reader in (("players", "players"), ("the GM", "GM"))
            for name, suffix in (("PDF", "pdf"), ("Markdown", "md"))
        ]
        self.dialogs.show(
            ChoicePrompt(self.dialogs, "Export the journal", "Save…", "Version", options, export)
        )

    def _save(self, title: str, name: str, suffix: str, data: bytes) -> None:
        from soakgui.ui.dialogs.files import ask_to_save

        def save(path: Path) -> None:
            disk.write_whole(path, data)
            self.session.messages.say(f"Saved {path}")

        ask_to_save(self.dialogs, title, name, suffix, save)

    def pack(self, standing: "Standing | None" = None) -> None:
        from soakgui.storage import packs

        if standing is None:
            self.encounter.tracker.require_saved()
        if not (standing := standing or self.session.standing()):
            raise Refusal("This encounter is in no campaign: Next encounter starts one")
        self._save("Pack the campaign", standing.campaign.name, packs.SUFFIX, packs.pack(standing))

    def unpack(self, path: Path | None = None) -> None:
        from soakgui.storage import packs
        from soakgui.ui.dialogs.files import ask_to_open

        def unpack(path: Path) -> None:
            done = packs.unpack(path, self.session.elsewhere)
            self.session.adopt(None)
            self.dialogs.show(Question(self.dialogs, "Unpacked", done))

        if path:
            self._encounters.leave(lambda: unpack(path))
        else:
            ask_to_open(
                self.dialogs, "Open a packed campaign", f"Packs (*.{packs.SUFFIX})", self.unpack
            )
