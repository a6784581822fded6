"""The disposable cache: backbone weights, extracted features, and the decoder that fills it."""
