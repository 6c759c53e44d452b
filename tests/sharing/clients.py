import requests

PASSPHRASE = "a phrase for the tests"
WAYS_IN = [
    ("GET", "/"),
    ("GET", "/records?record=1"),
    ("GET", "/index.html"),
    ("GET", "/media/0123abcd.csv"),
    ("GET", "/_stcore/host-config"),
    ("GET", "/_stcore/metrics"),
    ("GET", "/_stcore/health/../../media/0123abcd.csv"),
    ("GET", "/records/_stcore/health"),
    ("GET", "/_stcore/bidi-components/stage/stage.js"),
    ("PUT", "/_stcore/upload_file/session/file"),
    ("DELETE", "/_stcore/upload_file/session/file"),
    ("POST", "/_stcore/agent/interact"),
    ("OPTIONS", "/media/0123abcd.csv"),
]


def new_browser():
    browser = requests.Session()
    browser.trust_env = False  # Straight to loopback, whatever proxy the environment names.
    return browser


def cookies_of(browser):
    return {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in browser.cookies)}
