from tests.support import open_page


def open_neighbours(dataset=None, **query):
    """Its address is not its script's name, so AppTest finds it only once another page has run."""
    app = open_page("explore", dataset, **query).switch_page("neighbours.py").run()
    assert not app.exception
    return app
