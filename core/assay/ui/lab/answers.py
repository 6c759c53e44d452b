"""The parts of a sample's result, which the form and the Records page both show."""

from assay.charts.style import class_colours
from assay.lab.entries import Entry, chance
from assay.lab.limits import MET, NOT_MET, SCOPE
from assay.lab.past import PastSample
from assay.ui.lab import markup
from assay.words import listing

_MOST_BARS = 5
_MOST_COLUMNS = 12
_TONES: dict[str, markup.Tone] = {MET: "good", NOT_MET: "bad"}


def limits_section(entry: Entry) -> str:
    if entry.limits is None:
        return markup.section("Limits", markup.small("None are checked. See the Limits tab."))
    rows = [
        [
            limit.measure,
            limit.demand,
            v.found,
            markup.tag(v.outcome, _TONES.get(v.outcome, "doubt")),
        ]
        for limit, v in entry.assessed
    ]
    return markup.section(
        "Limits",
        markup.table(["Measure", "Limit", "Found", "Result"], rows),
        markup.small(SCOPE),
        aside=entry.limits.title,
    )


def suggestion_section(entry: Entry) -> str:
    colours = dict(zip(entry.probabilities, class_colours(list(entry.probabilities)), strict=True))
    review = markup.tag("needs review", "doubt") if entry.needs_review else ""
    return markup.section(
        "The model suggests",
        markup.line(
            markup.answer(entry.suggested),
            review,
            f" Plausible at 90%: {listing(entry.plausible, 12)}.",
        ),
        markup.bars((g, p, colours[g], chance(p)) for g, p in entry.ranked[:_MOST_BARS]),
        markup.small(" ".join(entry.track_record)),
        aside=entry.model_title + (" (demonstration)" if entry.caveat else ""),
    )


def nearest_section(entry: Entry, nearest: list[PastSample]) -> str:
    names = list(entry.values)[:_MOST_COLUMNS]
    rows = [
        ["This sample", "", *(entry.sample.typed.get(name, "") for name in names)],
        *([past.name, past.grades, *past.readings[:_MOST_COLUMNS]] for past in nearest),
    ]
    return markup.section(
        "Nearest past samples",
        markup.table(["Sample", "Grade", *names], rows),
        aside="not real, for demonstration" if entry.caveat else "that the model learned from",
    )
