"""Unscramble, Crossword, Jumble, Rhymes and Equations."""

from playwright.sync_api import expect

from tests.support.browser import Held, button, expect_settled, is_in_view, words


def test_unscramble(page):
    page.goto("/")
    letters = page.get_by_label("Letters", exact=True)
    letters.fill("lorac")
    expect(words(page, "anagrams").first).to_have_text("carol")
    expect(page.locator("#shorter h3").first).to_contain_text("4 letters")
    assert letters.get_attribute("autocorrect") == letters.get_attribute("autocapitalize") == "off"


def test_a_rack_marks_its_blank_and_lists_shorter_words_at_once(page):
    page.goto("/?letters=RETAINS?")
    expect(words(page, "anagrams").filter(has_text="ingrates")).to_have_text("ingrates?=g")
    expect(page.locator("#shorter h3")).to_contain_text([f"{n} letters" for n in range(7, 1, -1)])
    expect(page.locator("#phrases")).to_have_text(
        "Phrases cannot use blank tiles.", use_inner_text=True
    )


def test_each_length_has_its_own_more_and_a_rack_can_be_filtered(page):
    page.goto("/?letters=RETAINS?")
    fives = page.locator("#shorter .panel", has_text="5 letters")
    fives.get_by_text("More").tap()
    expect(fives.locator(".word")).to_have_count(24)
    page.get_by_text("Filter", exact=True).tap()
    for label, text in {"Length": "6", "Starts": "s", "Has": "g", "Ends": "r"}.items():
        page.get_by_label(label, exact=True).fill(text)
    for _ in range(2):
        expect(page.locator("#unscramble .word")).to_have_text(["singer?=g"])
        page.reload()


def test_a_space_that_a_phone_adds_is_explained(page):
    page.goto("/?tool=crossword")
    for typed, cells, said in [("LA C ", 4, "was left out"), ("an ", 3, "counts as a blank")]:
        page.get_by_label("Pattern").fill(typed)
        expect(page.locator("#fits")).to_contain_text(said)
        expect(page.locator("#pattern-cells .box")).to_have_count(cells)


def test_a_scramble_with_a_blank_is_not_read_as_a_shorter_one(page):
    page.goto("/?tool=jumble&scramble=lorac:1&layout=1")
    page.get_by_label("Scramble 1", exact=True).fill("DEW?L")
    expect(page.locator("#scrambles .box")).to_have_count(5)
    expect(page.locator("#scrambles")).to_contain_text("A letter is missing")
    expect(page.locator("#jumble .word")).to_have_count(0)
    page.get_by_label("Scramble 1", exact=True).fill("DEWIL")
    expect(button(page, "wield").first).to_be_visible()


def test_more_rhymes_go_below_those_that_were_there(page):
    page.goto("/?tool=rhymes&rhyme=day")
    rhymes = words(page, "perfect-rhymes")
    expect(rhymes).to_have_count(30)
    before = rhymes.all_inner_texts()
    page.locator("#perfect-rhymes .more").tap()
    expect(rhymes.nth(30)).to_be_visible()
    assert rhymes.all_inner_texts()[:30] == before


def test_phrases_are_in_view_go_on_and_can_be_tapped(page):
    page.goto("/?letters=dormitory")
    expect_settled(page)
    assert is_in_view(button(page, "dirty room"))
    button(page, "dirty room").tap()
    expect(page.get_by_role("dialog")).to_contain_text("not clean")
    page.goto("/?letters=Tom+%26+Jerry+and+Lisa")
    expect(words(page, "phrases")).to_have_count(15)
    page.locator("#phrases").get_by_text("More", exact=True).last.tap()
    expect(words(page, "phrases").nth(40)).to_be_visible()


def test_nothing_is_cut_or_refused_in_silence(page):
    for tool, field, text, said in [
        ("", "#letters", "a" * 41, "Phrases are found for up to 40 letters, and this has 41."),
        ("", "#letters", "a" * 120, "That has 120 letters; the limit is 64."),
        ("", "#letters", "a+b", "A word cannot hold '+'."),
        ("crossword", "#pattern", "a" * 300, "The pattern is too long: 300 characters"),
        (
            "crossword",
            "#pattern",
            "ice cream",
            "give icecream, with (3,5) as the enumeration or the clue",
        ),
        ("crossword", "#clue", "a" * 501, "The clue is too long"),
        ("crossword", "#pattern", "zzq?", "Nothing fits."),
        ("grid", "#slot-clue", "a" * 501, "A clue is too long"),
        ("jumble", "#scrambles input", "a" * 70, "Scramble 1 has 70 letters"),
        ("equations", "#equation", "AB,CD", "The equation has a mistake at character 3"),
        ("rhymes", "#rhyme", "a" * 2000, "The word is too long"),
    ]:
        page.goto(f"/?tool={tool}")
        page.locator(field).first.click()
        page.keyboard.insert_text(text)
        expect(page.locator("main > section:not([hidden])")).to_contain_text(said)


def test_crossword_with_a_clue_and_a_meaning(page):
    page.goto("/?tool=crossword")
    page.get_by_label("Pattern").fill("-a-c")
    expect(page.locator("#pattern-cells .box")).to_have_text(["", "a", "", "c"])
    page.locator("#clue").fill("Not of the clergy")
    expect(page.locator("#fits li").first).to_have_text("laicnot of the clergy")
    page.get_by_label("Pattern").fill("la%")
    expect(page.locator("#fits .error")).to_contain_text("cannot hold '%'")
    expect(page.locator("#pattern-cells .box")).to_have_count(0)


def test_the_examples_say_what_a_space_does_and_explain_a_cryptic_clue(page):
    page.goto("/?tool=crossword")
    for example, first in {"ice cr??m": "ice cream", "la c": "laic", "??????": "escort"}.items():
        button(page, example).tap()
        expect(words(page, "fits").first).to_have_text(first)
    expect(page.locator("#fits li").first).to_contain_text("“Chaperone”: anagram of CORSET")
    page.locator("#cryptic").uncheck()
    expect(page.locator("#fits li").first).to_have_text("escorta chaperone")
    page.locator("#cryptic").check()
    button(page, "la c").tap()
    expect(page.locator("#cryptic")).not_to_be_checked()


def test_every_example_of_an_equation_is_sound(page):
    page.goto("/?tool=equations")
    expect(button(page, "AkB;AlB")).to_be_visible()
    for example in page.locator("#equation-examples button").all()[::-1]:
        with page.expect_response("**/v1/equations*") as response:
            example.tap()
        assert response.value.ok
    expect(page.locator("#solutions li").first).to_contain_text("make · maleA = ma, B = e")


def test_rhymes(page):
    page.goto("/")
    button(page, "More tools").tap()
    page.get_by_role("link", name="Rhymes").tap()
    page.get_by_label("Word", exact=True).fill("night")
    expect(page.locator("#perfect-rhymes h3").first).to_have_text("1 syllable")
    expect(page.locator("#perfect-rhymes")).to_contain_text("light")
    expect(words(page, "homophones")).to_have_text(["knight"])


def test_jumble(page):
    page.goto("/?tool=jumble")
    for number, (letters, circles) in enumerate(
        [("lorac", "23"), ("dewil", "15"), ("meago", "2345")], 1
    ):
        page.get_by_label(f"Scramble {number}", exact=True).fill(letters)
        for circle in circles:
            page.get_by_label(f"Scramble {number}, circle box {circle}").tap()
    page.locator("#layout").fill("4 3")
    expect(page.locator("#finals")).to_contain_text("8 letters circled, but the final answer has 7")
    page.locator("#layout").fill("4 4")
    expect(words(page, "finals").first).to_have_text("word game")
    button(page, "coral").tap()
    expect(page.locator("#finals li").first).to_contain_text("from coral")
    page.reload()
    expect(page.locator("#finals li").first).to_contain_text("from coral")


def test_a_caption_finds_a_pun(page):
    page.goto("/?tool=jumble&scramble=purrfect:1,2,3,4,5,6,7,8:purrfect&layout=8")
    page.get_by_label("Caption").fill("The kitten was")
    expect(page.locator("#finals li").first).to_contain_text("a pun on “perfect”")


def test_a_scramble_offers_every_word_takes_any_answer_and_can_be_put_back(page):
    page.goto("/?tool=jumble&scramble=tsale:1&scramble=zxqj")
    first, second = (page.locator("#scrambles > li").nth(index) for index in range(2))
    first.get_by_text("All 7").tap()
    button(page, "teals").tap()
    expect(first.locator(".box")).to_have_text(list("teals"))
    expect(second).to_contain_text("Check them against the paper")
    second.get_by_text("Type it").tap()
    page.get_by_label("Your own answer to scramble 2").fill("JQXZ")
    expect(second.locator(".box")).to_have_text(list("jqxz"))
    before = page.url
    button(page, "Remove scramble 1").tap()
    expect(page.locator("#scrambles > li")).to_have_count(1)
    button(page, "Undo").tap()
    expect(page).to_have_url(before)


def test_a_reply_neither_moves_nor_replaces_a_jumbles_boxes(page):
    held = Held(page, "**/v1/jumble*")
    page.goto("/?tool=jumble&scramble=lorac&scramble=zxqj&scramble=dewil")
    box = page.get_by_label("Scramble 3, circle box 1").element_handle()
    place = box.bounding_box()
    held.release()
    expect(button(page, "coral")).to_be_visible()
    assert (box.bounding_box(), box.inner_text().lower()) == (place, "w")
