from tests.support.browser import TV
from tests.support.large_print import set_text_size


def rem_px(page):
    return page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")


def choose(page, size):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("group", name="Text size").get_by_role("button", name=size).click()


def test_a_phone_follows_its_own_text_size_up_to_double(table):
    phone = table.phone("Ana")
    assert rem_px(phone) == 16
    set_text_size(phone, 150)
    assert rem_px(phone) == 24
    choose(phone, "150%")
    assert rem_px(phone) == 32


def test_only_the_device_that_chose_a_size_remembers_it(table):
    screen, phone = table.screen(TV), table.phone("Ana")
    choose(screen, "150%")
    screen.reload()
    screen.wait_for_selector(".stage")
    assert (rem_px(screen), rem_px(phone)) == (48, 16)
