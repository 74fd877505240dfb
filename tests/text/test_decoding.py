import pytest

from codemem.text.decoding import decode

CODE = "int a() { return 1; }\n" * 200


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "按照订单金额决定折扣"),
        ("big5", "按照訂單金額決定折扣"),
        ("shift_jis", "注文の金額から割引を決める"),
        ("euc_kr", "주문 금액으로 할인을 정한다"),
        ("cp1251", "Выбирает скидку по сумме заказа"),
        ("cp1252", "café"),
        ("cp1252", "Größe für £5"),
        *((name, "café") for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_one_comment_among_much_code_is_read_as_it_was_written(encoding, words):
    text = f"{CODE}// {words}\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_utf8_that_is_cut_short_is_still_utf8():
    assert decode("按照订单金额决定折扣".encode()[:-1]).startswith("按照订单金额决定折")


def test_binary_content_stays_binary():
    assert "\0" in decode(bytes(range(256)) * 4)
