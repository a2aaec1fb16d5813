"""Published forecasts, the backtest, the manager's own figures, recommended prices, and what studies use.

They import only `resort_core`, and the recommender's settings and reasons.
"""

from forecasting.models.backtest import Backtest
from forecasting.models.bid_prices import BidLadder
from forecasting.models.budget import Budget, Override
from forecasting.models.recommendation_settings import RecommendationSettings, RoomTypeBounds
from forecasting.models.recommendations import Decision, LockedNight, Recommendation, RecommendationRun
from forecasting.models.runs import ForecastNight, ForecastRun
from forecasting.models.series import Event, Series, SeriesUpload, Study

__all__ = [
    "Backtest",
    "BidLadder",
    "Budget",
    "Decision",
    "Event",
    "ForecastNight",
    "ForecastRun",
    "LockedNight",
    "Override",
    "Recommendation",
    "RecommendationRun",
    "RecommendationSettings",
    "RoomTypeBounds",
    "Series",
    "SeriesUpload",
    "Study",
]
