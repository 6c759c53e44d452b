"""A file on its way to becoming a Dataset, as a user adjusts it step by step."""

from dataclasses import dataclass, field, replace

from assay.data.choices import Reading, Roles
from assay.data.dataset import Dataset, Origin
from assay.data.loading import NoFeature, build_dataset, chosen_target
from assay.data.reading import read_table
from assay.data.roles import CHOSEN
from assay.data.table import Table
from assay.errors import AssayError


@dataclass(frozen=True, eq=False)
class Draft:
    """The choices so far, and how far they get. A step that fails loses none of them."""

    name: str
    content: bytes | None = field(repr=False)
    reading: Reading = field(default_factory=Reading)
    roles: Roles = field(default_factory=Roles)
    origin: Origin = "file"
    credit: str = ""
    table: Table | None = None
    dataset: Dataset | None = None
    """With an `error` too, it has no feature and only explains why."""
    error: AssayError | None = None

    @classmethod
    def of(cls, dataset: Dataset) -> "Draft":
        table, roles = dataset.table, dataset.roles
        if table is None:
            table = read_table(dataset.frame)
            roles = Roles(dataset.target, dataset.group, dataset.features)
        about = (dataset.origin, dataset.credit)
        return cls(dataset.name, table.content, table.reading, roles, *about, table, dataset)

    def built(self) -> "Draft":
        """Read the file if that is still to do, and give its columns their roles."""
        table, roles = self.table, self.roles
        try:
            if table is None:
                assert self.content is not None
                table = read_table(self.content, self.reading, name=self.name)
                roles = _still_valid(roles, table)
            named = replace(table, name=self.name)
            dataset = build_dataset(named, roles, origin=self.origin, credit=self.credit)
        except AssayError as error:
            partial = error.dataset if isinstance(error, NoFeature) else None
            return replace(self, table=table, roles=roles, dataset=partial, error=error)
        return replace(self, table=table, roles=roles, dataset=dataset, error=None)

    @property
    def target(self) -> str | None:
        """The column of the file that the classes come from."""
        return None if self.table is None else chosen_target(self.table, self.roles)

    @property
    def group(self) -> str | None:
        return self.dataset.group if self.dataset else self.roles.group or None

    @property
    def ignored(self) -> list[str]:
        if self.dataset is None:
            return list(self.roles.drop)
        apart = (self.target, self.group)
        return [c.name for c in self.dataset.columns if c.role == "ignored" and c.name not in apart]

    def with_reading(self, reading: Reading) -> "Draft":
        # Other rows or another sheet bring other names.
        if replace(reading, kinds=(), decimal=None, below_limit="half") != replace(
            self.reading, kinds=(), decimal=None, below_limit="half"
        ):
            reading = replace(reading, kinds=())
        return replace(self, reading=reading, table=None)

    def with_roles(self, roles: Roles) -> "Draft":
        return replace(self, roles=roles)

    def with_target(self, name: str) -> "Draft":
        """What counts as a feature depends on the target, so that is guessed afresh."""
        columns = self.dataset.columns if self.dataset else ()
        unticked = [column.name for column in columns if column.reason == CHOSEN]
        drop = tuple(
            other for other in dict.fromkeys([*self.roles.drop, *unticked]) if other != name
        )
        group = None if self.roles.group == name else self.roles.group
        return self.with_roles(Roles(name, group, drop=drop, merge_labels=self.roles.merge_labels))

    def with_group(self, name: str | None) -> "Draft":
        features = self.roles.features and tuple(f for f in self.roles.features if f != name)
        roles = replace(self.roles, target=self.target, group=name or "", features=features)
        return self.with_roles(roles)

    def with_ignored(self, names: list[str]) -> "Draft":
        """Exactly these are ignored. Taking a row number off the list insists on it."""
        if self.table is None or self.dataset is None:
            return self.with_roles(replace(self.roles, target=self.target, drop=tuple(names)))
        out = {*names, self.target, self.group}
        features = tuple(name for name in self.table.kinds if name not in out)
        return self.with_roles(replace(self.roles, target=self.target, features=features, drop=()))


def _still_valid(roles: Roles, table: Table) -> Roles:
    named = [roles.target, roles.group, *(roles.features or ()), *roles.drop]
    return roles if all(name in table.kinds for name in named if name) else Roles()
