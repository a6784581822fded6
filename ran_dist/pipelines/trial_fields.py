"""The fields of `Trial`, grouped by the models that use them."""

IMAGE_FIELDS = ("regions", "se_weights", "softmax", "layer_norm", "image_vector", "heads", "trained_share")
SKELETON_FIELDS = ("view", "bones")
FRAME_FEATURE_FIELDS = ("frame_regions", "shortcut")
CLIP_FIELDS = ("frames", "sampling", "test_clips", "repeats")
LSTM_FIELDS = (
    "motion",
    "hidden",
    "skips",
    "noise",
    "joint_training",
    "joint_penalty",
    "frame_penalty",
    "weight_penalty",
    "proposals",
)
