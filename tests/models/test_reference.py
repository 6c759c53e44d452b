from assay.models import MODEL_NAMES
from assay.models.reference import TABLE, with_current_tables
from tests.support import ROOT

PAGE = (ROOT / "docs" / "models.md").read_text("utf-8")


def test_every_model_has_its_section():
    assert sorted(name for _, name in TABLE.findall(PAGE)) == sorted(MODEL_NAMES)


def test_the_parameter_tables_are_current():
    assert with_current_tables(PAGE) == PAGE, "run: python -m assay.models.reference docs/models.md"


def test_a_stale_table_is_replaced_and_the_words_around_it_are_kept():
    page = with_current_tables("Before\n<!-- parameters of c45 -->\n| stale |\n\nAfter\n")
    assert "stale" not in page
    assert "| `confidence` | 0.25 |" in page
    assert (page[:7], page[-8:]) == ("Before\n", "\n\nAfter\n")
