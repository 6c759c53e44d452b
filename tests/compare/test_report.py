from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from assay.charts.balance import class_balance
from assay.charts.confusion import confusion_figure
from assay.charts.report import Report

MARKUP = '<b class="x">Ca & Mg</b>'


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def test_text_stays_text_everywhere():
    report = Report(MARKUP).heading(MARKUP).say(MARKUP, "").notes(MARKUP, "").code(MARKUP)
    page = Read(report.table(pd.DataFrame({MARKUP: [MARKUP], "gap": [np.nan]})).html())
    assert page.texts.count(MARKUP) == 8
    assert "b" not in dict(page.tags) and "nan" not in page.texts


def test_charts_are_pictures_inside_the_file(blobs):
    figure = confusion_figure(np.array([[1234, 1], [2, 3]]), ("<i>", "other"))
    html = Report("Charts").chart(figure).chart(class_balance(blobs), MARKUP).html()
    pictures = [attributes for tag, attributes in Read(html).tags if tag == "img"]
    assert [picture["alt"] for picture in pictures] == [figure.description, MARKUP]
    drawn = ElementTree.fromstring(b64decode(pictures[0]["src"].partition(",")[2]))
    assert {"1,234", "<i>"} <= set(drawn.itertext())
    assert "http" not in html.replace("http-equiv", "") and "<script" not in html
