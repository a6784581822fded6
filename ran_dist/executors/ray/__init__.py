"""The Ray executor: the cluster, Ray Data, Ray Tune and Ray Train."""
