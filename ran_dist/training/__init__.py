"""The training loop and its components. They are independent of Ray, MLflow and the data modality."""
