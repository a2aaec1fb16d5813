TYPES = ["Double", *(f"Type{number}" for number in range(2, 11))]
PLANS = ["Standard", *(f"Plan{number}" for number in range(2, 6))]
DAYS = 365
