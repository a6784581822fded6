# A CPU head and spot workers with GPUs, on AWS. docs/aws.md covers the steps from `ray up` to `ray down`.
# Run `ray up clusters/gpu.yaml` in the checkout's root, after you set the two values marked EDIT.
cluster_name: ran-dist
max_workers: 2
idle_timeout_minutes: 10

provider:
  type: aws
  region: us-east-1 # EDIT: your bucket's region.
  # `ray down` stops the head and keeps its disk, and the next `ray up` starts that one again.
  cache_stopped_nodes: true
  # With no rules here, Ray opens SSH, and every other port only between the nodes.

auth:
  ssh_user: ubuntu

head_node_type: head
available_node_types:
  head:
    resources: { CPU: 8 }
    node_config:
      InstanceType: m6i.2xlarge
      ImageId: &image resolve:ssm:/aws/service/deeplearning/ami/x86_64/base-oss-nvidia-driver-gpu-ubuntu-24.04/latest/ami-id
      IamInstanceProfile: { Name: ran-dist-head } # From roles.yaml.
      MetadataOptions: { HttpTokens: required }
      BlockDeviceMappings:
        - DeviceName: /dev/sda1 # It holds MLflow's database, so it is kept when the head is terminated.
          Ebs: { VolumeSize: 300, VolumeType: gp3, Encrypted: true, DeleteOnTermination: false }
  gpu:
    min_workers: 0
    max_workers: 2
    resources: { CPU: 48, GPU: 4 }
    node_config:
      InstanceType: g6.12xlarge # Four L4s, each with 24 GB and twelve of the CPUs.
      InstanceMarketOptions: { MarketType: spot }
      ImageId: *image
      IamInstanceProfile: { Name: ran-dist-worker }
      MetadataOptions: { HttpTokens: required }
      BlockDeviceMappings:
        - DeviceName: /dev/sda1
          Ebs: { VolumeSize: 300, VolumeType: gp3, Encrypted: true, DeleteOnTermination: true }

file_mounts:
  ~/ran-dist: .
rsync_exclude: [.git]
rsync_filter: [.gitignore]

setup_commands:
  # A symbolic link to data outside the checkout arrives dangling. The autoscaler reads every file here, and would fail on it.
  - find ~/ran-dist -xtype l -print -delete
  # EDIT: your bucket. It holds the data, the caches, the checkpoints and the models.
  - ~/ran-dist/clusters/set-up.sh s3://YOUR-BUCKET/ran-dist
head_setup_commands: []
worker_setup_commands: []

head_start_ray_commands:
  - ray stop
  - ~/ran-dist/clusters/mlflow.sh
  - >-
    cd ~/ran-dist && ulimit -n "$(ulimit -Hn)" &&
    ray start --head --port=6379 --dashboard-host=127.0.0.1 --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - cd ~/ran-dist && ulimit -n "$(ulimit -Hn)" && ray start --address="$RAY_HEAD_IP:6379"
