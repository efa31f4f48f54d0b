from tests.conftest import CHROMIUM_OPTIONS


def test_chromium_finds_the_site_fit_for_a_home_screen(site, browser, tmp_path):
    # Nothing can be installed from the private windows that the other tests use.
    program = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"].split()[0]
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=program, args=CHROMIUM_OPTIONS
    ) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)

        def faults(path):
            page.goto(site.url + path)
            return devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

        assert faults("/healthz")
        assert faults("/signin/") == []
