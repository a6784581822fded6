"""The Ray Serve application: one registry watcher, and replicas that autoscale up to the cluster's capacity."""

from collections.abc import Sequence
from typing import Any

from ray import serve

from ran_dist import config_loader, environment
from ran_dist.config import Serving
from ran_dist.errors import UserError
from ran_dist.executors.ray import capacity as cluster_capacity
from ran_dist.executors.ray import nodes
from ran_dist.serving import auth
from ran_dist.serving.messages import RETRY_AFTER_SECONDS
from ran_dist.serving.registry_watcher import RegistryWatcher
from ran_dist.serving.replica import Replica
from ran_dist.tracking import registry, store

# Ray Serve names a deployment after its class.
WATCHER_DEPLOYMENT = RegistryWatcher.__name__
MAX_REPLICA_THREADS = 4
# A replica reserves far fewer CPUs than it has threads, so that a sweep can be scheduled beside it.
REPLICA_CPUS = 0.1
# Each model's own queue rejects requests. These limit the total, and the requests that wait for a replica to start.
MAX_ONGOING_REQUESTS = 4096
MAX_QUEUED_REQUESTS = 256
AUTOSCALING_CONFIG = {
    "min_replicas": 1,
    "target_ongoing_requests": 4,
    "metrics_interval_s": 2,
    "look_back_period_s": 6,
    "upscale_delay_s": 4,
    "downscale_delay_s": 120,
}
LOGGING_CONFIG = {"enable_access_log": False}
# On a scale-down, a replica has this long to finish a long video.
SHUTDOWN_TIMEOUT_SECONDS = 600


def resolve_models(models: Sequence[str]) -> list[registry.ModelReference]:
    """Resolve `models` in the registry, or return every champion if `models` is empty."""
    references = [registry.find_model(model) for model in models] or registry.list_champions()
    if not references:
        raise UserError("There is no champion to serve yet. `ran-dist tune` or `ran-dist demo` makes one.")
    if len({reference.name for reference in references}) < len(references):
        raise UserError("Two of these models have the same name, and so the same route. Serve one version of each.")
    return references


def create_application(models: Sequence[str], settings: Serving) -> serve.Application:
    """Return the application that serves `models`, with its replicas sized for the connected cluster."""
    node_cpus, gpu_count = nodes.wait_for_capacity(gpu=settings.gpu)
    label_selector = {}
    if not gpu_count and (cpu_nodes := nodes.find_cpu_serving_nodes()):
        node_cpus = tuple(int(node["Resources"]["CPU"]) for node in cpu_nodes)
        label_selector[nodes.NODE_ID_LABEL] = f"in({','.join(node['NodeID'] for node in cpu_nodes)})"
    thread_count = min(MAX_REPLICA_THREADS, *node_cpus)
    max_replicas = settings.replicas or gpu_count or sum(cpu_count // thread_count for cpu_count in node_cpus)
    env_vars = environment.get_worker_variables()
    shared_options = {
        "max_constructor_retry_count": 2,
        "logging_config": LOGGING_CONFIG,
        "graceful_shutdown_wait_loop_s": 0.1,
    }
    watcher_deployment = serve.deployment(
        RegistryWatcher,
        max_ongoing_requests=MAX_ONGOING_REQUESTS,
        # A local MLflow store or model directory is on the head node.
        ray_actor_options={
            "num_cpus": 0,
            "resources": nodes.COORDINATOR_RESOURCES,
            "runtime_env": {"env_vars": env_vars},
        },
        **shared_options,
    )
    replica_deployment = serve.deployment(
        serve.ingress()(Replica),
        name=cluster_capacity.GPU_DEPLOYMENT_NAME if gpu_count else "Replica",
        autoscaling_config=AUTOSCALING_CONFIG | {"max_replicas": max_replicas},
        max_ongoing_requests=MAX_ONGOING_REQUESTS,
        max_queued_requests=MAX_QUEUED_REQUESTS,
        backpressure_config={"retry_after_s": RETRY_AFTER_SECONDS},
        health_check_period_s=2,
        graceful_shutdown_timeout_s=SHUTDOWN_TIMEOUT_SECONDS,
        ray_actor_options={
            "num_cpus": REPLICA_CPUS,
            "num_gpus": min(gpu_count, 1),
            "label_selector": label_selector,
            "runtime_env": {"env_vars": env_vars},
        },
        **shared_options,
    )
    absolute_models = [registry.resolve_local_path(model) for model in models]
    watcher = watcher_deployment.bind(absolute_models, store.get_tracking_uri(), store.get_registry_uri())
    return replica_deployment.bind(watcher, settings, auth.get_token_digest(), thread_count, use_gpu=gpu_count > 0)


def build(args: dict[str, Any]) -> serve.Application:
    """Build the application from the `args` of ``serve/config.yaml``, whose entry point this is."""
    setting_values = dict(args)
    models = setting_values.pop("models", None) or []
    if isinstance(models, str):
        models = [models]
    resolve_models(models)  # Raises if a model cannot be served.
    return create_application(models, config_loader.build_serve_settings(setting_values))
