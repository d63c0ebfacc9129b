extends SceneTree

const PieceDealer = preload("res://piece_dealer.gd")

var _state: int = 2026


func _initialize() -> void:
	for _game in range(100):
		var dealer = PieceDealer.new(self)
		var pieces: String = ""
		for _dealt in range(200):
			pieces += dealer.next() + " "
		print(pieces)
	quit()


func randi_range(low: int, high: int) -> int:
	_state = _state * 48271 % 2147483647
	return low + _state * (high - low + 1) / 2147483647
