import pytest

from assay.data.catalogue import load_sample
from assay.evaluation.experiment import Experiment
from assay.lab import records, search, shelf
from assay.lab.model import train
from assay.lab.search import Search
from assay.ui.lab import markup
from assay.ui.text import plain, without_options
from tests.lab.bench import COLUMNS, USUAL, saved
from tests.support import open_page


def field(app, label):
    return next(box for box in app.text_input if box.label in (label, plain(label)))


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


def graded(operator="Tester", **changed):
    app = open_page("grade")
    field(app, "Sample ID").set_value("S-1")
    if operator:
        field(app, "Operator").set_value(operator)
    for short, text in (USUAL | changed).items():
        field(app, COLUMNS[short]).set_value(text)
    press(app, "Grade")
    return app


def test_looking_stores_nothing(assay_home):
    assert "Demonstration only" in shown(open_page("grade"))
    assert "no records yet" in open_page("records").info[0].value
    assert not assay_home.exists()


def test_a_bad_entry_is_named_and_nothing_typed_is_lost(desk):
    app = graded(calcium="<b>x</b>")
    assert "&lt;b&gt;x&lt;/b&gt;&#39; is not a number" in shown(app)
    assert [field(app, name).value for name in ("Calcium (%)", "Water (%)")] == ["<b>x</b>", "7"]


def test_readings_changed_after_grading_are_shown_before_they_are_saved(desk):
    app = graded(dry="95")
    press(app, "Use the computed")
    field(app, "Sulfate (%)").set_value("9")
    press(app, "Save record")
    assert (search.total(Search()), "Outside the training range" in shown(app)) == (0, True)
    press(app, "Save with 2 flags")
    entry = records.read_record(1).entry
    assert (entry.values["Sulfate (%)"], entry.values["NaCl dry (%)"], entry.assigned) == (
        9,
        93,
        None,
    )
    assert [field(app, name).value for name in ("Sample ID", "Operator")] == ["", "Tester"]


def test_a_failed_save_keeps_the_form(monkeypatch, assay_home):
    app = graded()
    assay_home.touch()
    press(app, "Save")
    assert "Nothing was saved" in shown(app)
    assert field(app, "Water (%)").value == "7"
    assay_home.unlink()
    press(app, "Save")
    assert search.total(Search()) == 1


def test_a_signed_in_name_takes_the_place_of_a_typed_one(desk, monkeypatch):
    def sign_in(name):
        for module in ("one_sample", "sample_form", "people"):
            monkeypatch.setattr(f"assay.ui.lab.{module}.signed_in_name", lambda: name)

    sign_in("First")
    press(graded(operator=None), "Save")
    sign_in("Second")
    app = open_page("records")
    press(app, "Assign a grade")
    app.radio[0].set_value("K2")
    press(app, "Save the grade")
    press(app, "Sign off")
    press(app, "Sign off this")
    assert "A second person must" in shown(app)
    sign_in("Third")
    press(app, "Sign off this")
    assert [event.who for event in records.read_record(1).events] == ["First", "Second", "Third"]


def test_a_correction_warns_of_new_flags_first(desk):
    saved(desk)
    app = open_page("records")
    press(app, "Correct")
    for label, text in {"Calcium (%)": "300", "Your name": "Fixer", "Reason": "typo"}.items():
        field(app, label).set_value(text)
    press(app, "Save the correction")
    assert (len(records.read_record(1).events), "Impossible" in shown(app)) == (1, True)
    press(app, "Save the correction")
    assert records.read_record(1).entry.values["Calcium (%)"] == 300


@pytest.mark.parametrize("tab", ["Many samples", "Limits", "Train a model", "Export and import"])
def test_every_tab_opens_for_a_model_that_is_not_of_salt(tab):
    shelf.save(train(load_sample("students"), Experiment("c45"), "students")[0])
    app = open_page("grade")
    app.session_state["grade-tab"] = tab
    app.run()
    assert not app.exception
    assert not app.error
    assert [box.label for box in app.selectbox][1:3] == ["Indonesian", "English"]


def test_trends_agreement_and_retraining(desk):
    saved(desk, assigned="K4")
    app = open_page("records")
    app.segmented_control[0].set_value("Trends").run()
    assert len(app.get("vega_lite_chart")) == 1
    app.segmented_control[0].set_value("Agreement").run()
    assert "on 0 of 1 record" in shown(app)
    app.segmented_control[0].set_value("Retrain").run()
    press(app, "Retrain and compare")
    assert shelf.load("salt").version == 1
    press(app, "Switch")
    assert shelf.load("salt").version == 2


def test_markup_escapes_every_text():
    text = "<img src=x>"
    parts = [markup.table([text], [[text]]), markup.bars([(text, 1, "red", text)]), text]
    parts += [markup.notice(text), markup.tag(text, "bad"), markup.small(text), markup.line(text)]
    assert "<img" not in markup.section(text, *parts, markup.answer(text), aside=text)


def test_a_pasted_line_with_too_many_cells_spoils_no_other(desk):
    good = ",".join(USUAL.values())
    text = "\n".join([",".join(COLUMNS.values()), good, good.replace(".", ",", 1), good])
    app = open_page("grade")
    app.session_state["batch-source"] = "Pasted cells", text.encode()
    app.session_state["grade-tab"] = "Many samples"
    rows = app.run().dataframe[0].value
    assert rows["Suggested grade"].isna().tolist() == [False, True, False]
    assert "too many cells" in rows.loc[3, "Flags"]


def test_pages_leave_out_command_line_options():
    assert without_options("Say which (--map A=B) is NaCl (wb).") == "Say which is NaCl (wb)."
