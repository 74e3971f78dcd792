import numpy as np

from srl_neural.models.calibration import Calibration


def test_overconfident_scores_come_down_to_the_share_that_is_right():
    scores = np.linspace(0.1, 0.98, 12)
    right = scores**2 / (scores**2 + 2 * (1 - scores))
    calibrate = Calibration.fit(scores.tolist(), (right * 2000).round().tolist(), [2000] * 12)
    assert np.abs(np.array(calibrate(scores.tolist())) - right).max() < 0.02


def test_scores_stay_probabilities_in_their_order():
    calibrated = Calibration.fit([0.6, 0.9], [3, 0], [3, 3])([0, 0.3, 0.6, 1])
    assert calibrated == sorted(calibrated)
    assert 0 <= calibrated[0] < calibrated[-1] <= 1
    assert Calibration()([0.25]) == [0.25]
    assert Calibration(2, 1, 0)([]) == []
