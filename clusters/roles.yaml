Description: The two instance profiles that ran-dist's gpu.yaml names.

Parameters:
  Bucket:
    Type: String
    Description: The name of the bucket that holds the data and the home folder.

Resources:
  Storage:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:ListBucket, s3:GetBucketLocation, s3:GetObject, s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
            Resource:
              - Fn::Sub: arn:aws:s3:::${Bucket}
              - Fn::Sub: arn:aws:s3:::${Bucket}/*

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Principal: { Service: ec2.amazonaws.com }, Action: sts:AssumeRole }]
      ManagedPolicyArns: [{ Ref: Storage }]

  HeadRole: # Its autoscaler starts the workers, and passes them their IAM role.
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Principal: { Service: ec2.amazonaws.com }, Action: sts:AssumeRole }]
      ManagedPolicyArns: [{ Ref: Storage }, "arn:aws:iam::aws:policy/AmazonEC2FullAccess"]
      Policies:
        - PolicyName: start-workers
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - { Effect: Allow, Action: iam:PassRole, Resource: { Fn::GetAtt: [WorkerRole, Arn] } }
              - { Effect: Allow, Action: ssm:GetParameters, Resource: "arn:aws:ssm:*::parameter/aws/service/*" }

  Worker:
    Type: AWS::IAM::InstanceProfile
    Properties: { InstanceProfileName: ran-dist-worker, Roles: [{ Ref: WorkerRole }] }

  Head:
    Type: AWS::IAM::InstanceProfile
    Properties: { InstanceProfileName: ran-dist-head, Roles: [{ Ref: HeadRole }] }
