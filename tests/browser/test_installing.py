from tests.conftest import CHROMIUM_OPTIONS


def test_chromium_finds_the_site_fit_for_a_home_screen(site, browser, chromium, tmp_path):
    # Nothing can be installed from the private windows that the other tests use.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium, args=CHROMIUM_OPTIONS
    ) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)

        def faults(path):
            page.goto(site.url + path)
            return devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

        assert faults("/healthz")
        assert faults("/signin/") == []
