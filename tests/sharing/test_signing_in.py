"""Both ways to sign in, on real servers."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.driving import serving
from benchmarks.protocol import tab
from tests.sharing.clients import PASSPHRASE, WAYS_IN, cookies_of, new_browser
from tests.sharing.provider import CLIENT, mock_provider

LINK = "/account?data=iris&k=9"
MEMBER = {"name": "Zoë Tester", "email": "tester@lab.test", "email_verified": True}


@pytest.fixture(scope="module")
def provider():
    with mock_provider() as started:
        yield started


@pytest.fixture(scope="module", params=["passphrase", "openid"])
def way(request):
    return request.param


@pytest.fixture(scope="module")
def address(way, provider, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / ".streamlit").mkdir()
    openid = f"""
        ASSAY_ALLOW = "@lab.test"
        [auth]
        redirect_uri = "http://127.0.0.1:{{port}}/oauth2callback"
        cookie_secret = "a long secret that only the tests use"
        client_id = "{CLIENT}"
        client_secret = "made up"
        server_metadata_url = "{provider.address}/.well-known/openid-configuration"
    """
    secrets = openid if way == "openid" else f'ASSAY_PASSPHRASE = "{PASSPHRASE}"'
    (folder / ".streamlit" / "secrets.toml").write_text(secrets)
    with serving(folder=folder, ASSAY_HOME=str(folder), no_proxy="127.0.0.1") as (url, _):
        yield url


@pytest.fixture
def sign_in(address, provider):
    def signed_in(phrase=PASSPHRASE, **claims):
        browser, provider.claims = new_browser(), MEMBER | claims
        form = {"name": MEMBER["name"], "passphrase": phrase, "next": LINK}
        return browser, browser.post(f"{address}/sign-in", form, params={"next": LINK})

    return signed_in


def assert_shut_out(address, browser, status=401):
    for method, path in WAYS_IN:
        answer = browser.request(method, address + path)
        assert (path, answer.status_code) == (path, status)
        assert "<script" not in answer.text
    with pytest.raises(InvalidStatus, match="403"), tab(address, cookies_of(browser)):
        pass


def test_nothing_is_served_before_signing_in(address):
    browser = new_browser()
    assert_shut_out(address, browser)
    browser.cookies.update({"assay_pass": "made-up", "_streamlit_user": '{"is_logged_in":true}'})
    assert_shut_out(address, browser)
    assert browser.get(f"{address}/_stcore/health").text == "ok"


def test_signing_in_leads_on_to_the_link_under_that_name(address, sign_in, way):
    browser, answer = sign_in()
    assert (answer.status_code, answer.url) == (200, address + LINK)
    with tab(address + LINK, cookies_of(browser) | {"X-Assay-Name": "Another"}) as page:
        said = page.run().elements("markdown")[0].body.replace("\\", "")
    assert ("**Zoë Tester (tester@lab.test)**" if way == "openid" else "**Zoë Tester**") in said


def test_the_wrong_person_stays_out(address, sign_in, way):
    for claims in ({"email": "tester@other.test"}, {"email_verified": False}):
        browser, _ = sign_in("not the passphrase", **claims)
        assert_shut_out(address, browser, 403 if way == "openid" else 401)


@pytest.mark.parametrize("way", ["openid"], indirect=True)
def test_a_token_for_another_app_or_from_long_ago_is_no_sign_in(address, sign_in):
    for claims in ({"aud": "another-app"}, {"iat": 1}):
        assert_shut_out(address, sign_in("not the passphrase", **claims)[0])


def test_signing_out(address, sign_in):
    browser, _ = sign_in()
    with tab(address + LINK, cookies_of(browser)) as left_open:
        left_open.run()
        browser.post(f"{address}/sign-out")
        assert_shut_out(address, browser)
        assert "assay_browser" not in browser.cookies
        with pytest.raises(ConnectionClosed):
            left_open.run()


def test_cookies_are_secure_behind_a_proxy_with_tls(address):
    form, headers = {"name": "Tester", "passphrase": PASSPHRASE}, {"X-Forwarded-Proto": "https"}
    answer = new_browser().post(f"{address}/sign-in", form, headers=headers, allow_redirects=False)
    assert [cookie.secure for cookie in answer.cookies] == [True]


def test_a_foreign_name_for_this_computer_is_refused_even_when_signed_in(address, sign_in):
    headers = cookies_of(sign_in()[0]) | {"Host": "rebound.test"}
    assert new_browser().get(address, headers=headers).status_code == 403
