from reservations.models import Board
from tests.support.desk import sell, stay_request
from tests.support.files import day


def test_a_board_is_taken_off_and_put_back(api, rates):
    half_board = Board.objects.get(code="HB")
    half_board.price = 30
    half_board.is_active = True
    half_board.save()
    address = f"stays/{sell(stay_request(3, 2, board='HB')).pk}/board/"
    stay = api("post", address, {"nights": [day(4)], "board": ""}).json()
    assert stay["lesser_boards"] == [{"night": str(day(4)), "board": "", "credit": "60.00"}]
    assert [night["price"] for night in stay["nights"]] == ["160.00", "100.00"]
    assert "not a coming night" in api("post", address, {"nights": [day(5)], "board": "HB"}).text
    assert api("post", address, {"nights": [day(4)], "board": "HB"}).json()["lesser_boards"] == []
