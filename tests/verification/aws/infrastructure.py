"""The register of specimens, and those of networks and compute. `specimens` has the rest."""

import io
import zipfile

from tests.support.builders import ACCOUNT, REGION
from tests.verification.aws.cloud import pairs

MAKERS = {}
ROLE = f"arn:aws:iam::{ACCOUNT}:role/worker"
ZONE = f"{REGION}a"


def makes(kind, provider="upbound"):
    def register(maker):
        MAKERS[f"{kind}.aws.{provider}.io"] = maker
        return maker

    return register


def ec2_tags(kind, tags):
    return {"TagSpecifications": [{"ResourceType": kind, "Tags": pairs(tags)}]} if tags else {}


@makes("VPC.ec2")
@makes("VPC.ec2", "crossplane")
def vpc(aws, name, tags):
    made = aws("ec2").create_vpc(CidrBlock="10.1.0.0/16", **ec2_tags("vpc", tags))
    return {"cidrBlock": "10.1.0.0/16"}, made["Vpc"]["VpcId"]


@makes("Subnet.ec2")
@makes("Subnet.ec2", "crossplane")
def subnet(aws, name, tags):
    spec = {"vpcId": vpc(aws, name, {})[1], "cidrBlock": "10.1.1.0/24", "availabilityZone": ZONE}
    made = aws("ec2").create_subnet(
        VpcId=spec["vpcId"], CidrBlock="10.1.1.0/24", AvailabilityZone=ZONE, **ec2_tags("subnet", tags)
    )
    return spec, made["Subnet"]["SubnetId"]


@makes("SecurityGroup.ec2")
def security_group(aws, name, tags):
    network = vpc(aws, name, {})[1]
    made = aws("ec2").create_security_group(
        GroupName=name, Description="orders", VpcId=network, **ec2_tags("security-group", tags)
    )
    return {"vpcId": network, "name": name}, made["GroupId"]


@makes("NATGateway.ec2")
def nat_gateway(aws, name, tags):
    spec = {"subnetId": subnet(aws, name, {})[1], "connectivityType": "private"}
    made = aws("ec2").create_nat_gateway(
        SubnetId=spec["subnetId"], ConnectivityType="private", **ec2_tags("natgateway", tags)
    )
    return spec, made["NatGateway"]["NatGatewayId"]


@makes("InternetGateway.ec2")
def internet_gateway(aws, name, tags):
    made = aws("ec2").create_internet_gateway(**ec2_tags("internet-gateway", tags))["InternetGateway"]
    network = vpc(aws, name, {})[1]
    aws("ec2").attach_internet_gateway(InternetGatewayId=made["InternetGatewayId"], VpcId=network)
    return {"vpcId": network}, made["InternetGatewayId"]


@makes("RouteTable.ec2")
def route_table(aws, name, tags):
    network = vpc(aws, name, {})[1]
    made = aws("ec2").create_route_table(VpcId=network, **ec2_tags("route-table", tags))
    return {"vpcId": network}, made["RouteTable"]["RouteTableId"]


@makes("EIP.ec2")
def address(aws, name, tags):
    made = aws("ec2").allocate_address(Domain="vpc", **ec2_tags("elastic-ip", tags))
    return {"domain": "vpc"}, made["AllocationId"]


@makes("Instance.ec2")
def instance(aws, name, tags):
    made = aws("ec2").run_instances(
        ImageId="ami-0a1b2c3d", InstanceType="t3.micro", MinCount=1, MaxCount=1, **ec2_tags("instance", tags)
    )
    return {"ami": "ami-0a1b2c3d", "instanceType": "t3.micro"}, made["Instances"][0]["InstanceId"]


@makes("EBSVolume.ec2")
def volume(aws, name, tags):
    made = aws("ec2").create_volume(AvailabilityZone=ZONE, Size=8, **ec2_tags("volume", tags))
    return {"availabilityZone": ZONE, "size": 8}, made["VolumeId"]


@makes("Zone.route53")
def hosted_zone(aws, name, tags):
    made = aws("route53").create_hosted_zone(
        Name=f"{name}.example.org", CallerReference=f"{name}-{tags}"[:128]
    )
    zone = made["HostedZone"]["Id"].rpartition("/")[2]
    if tags:
        aws("route53").change_tags_for_resource(
            ResourceType="hostedzone", ResourceId=zone, AddTags=pairs(tags)
        )
    return {"name": f"{name}.Example.org"}, zone


@makes("Record.route53")
def record(aws, name, tags):
    zone = hosted_zone(aws, name, {})[1]
    entry = {
        "Name": f"{name}.{name}.example.org",
        "Type": "A",
        "TTL": 60,
        "ResourceRecords": [{"Value": "192.0.2.1"}],
    }
    changes = {"Changes": [{"Action": "CREATE", "ResourceRecordSet": entry}]}
    aws("route53").change_resource_record_sets(HostedZoneId=zone, ChangeBatch=changes)
    return {"zoneId": zone, "name": name, "type": "A", "ttl": 60}, f"{zone}_{name}_A"


@makes("LB.elbv2")
def balancer(aws, name, tags):
    made = aws("elbv2").create_load_balancer(Name=name, Scheme="internal", Tags=pairs(tags))
    return {"name": name, "internal": True}, made["LoadBalancers"][0]["LoadBalancerArn"]


@makes("LBTargetGroup.elbv2")
def target_group(aws, name, tags):
    made = aws("elbv2").create_target_group(Name=name, Protocol="HTTP", Port=80, Tags=pairs(tags))
    return {"name": name, "port": 80, "protocol": "HTTP"}, made["TargetGroups"][0]["TargetGroupArn"]


@makes("LBListener.elbv2")
def listener(aws, name, tags):
    arn = balancer(aws, name, {"team": "edge"})[1]
    action = {"Type": "fixed-response", "FixedResponseConfig": {"StatusCode": "200"}}
    made = aws("elbv2").create_listener(
        LoadBalancerArn=arn, Port=80, Protocol="HTTP", DefaultActions=[action], Tags=pairs(tags)
    )
    return {"loadBalancerArn": arn, "port": 80, "protocol": "HTTP"}, made["Listeners"][0]["ListenerArn"]


@makes("Distribution.cloudfront")
def distribution(aws, name, tags):
    settings = {
        "CallerReference": name,
        "Comment": "",
        "Enabled": True,
        "Origins": {"Quantity": 1, "Items": [{"Id": "site", "DomainName": "origin.example.org"}]},
        "DefaultCacheBehavior": {"TargetOriginId": "site", "ViewerProtocolPolicy": "https-only"},
    }
    request = {"DistributionConfig": settings, "Tags": {"Items": pairs(tags)}}
    made = aws("cloudfront", "us-east-1").create_distribution_with_tags(DistributionConfigWithTags=request)
    return {"enabled": True}, made["Distribution"]["Id"]


@makes("Cluster.eks")
def kubernetes(aws, name, tags):
    subnets = [subnet(aws, name, {})[1]]
    aws("eks").create_cluster(name=name, roleArn=ROLE, resourcesVpcConfig={"subnetIds": subnets}, tags=tags)
    return {"roleArn": ROLE, "vpcConfig": {"subnetIds": subnets}}, name


@makes("NodeGroup.eks")
def node_group(aws, name, tags):
    subnets = kubernetes(aws, name, {"team": "edge"})[0]["vpcConfig"]["subnetIds"]
    aws("eks").create_nodegroup(
        clusterName=name, nodegroupName=name, nodeRole=ROLE, subnets=subnets, tags=tags
    )
    return {"clusterName": name, "nodeRoleArn": ROLE, "subnetIds": subnets}, name


@makes("Addon.eks")
def addon(aws, name, tags):
    kubernetes(aws, name, {"team": "edge"})
    aws("eks").create_addon(clusterName=name, addonName="vpc-cni", serviceAccountRoleArn=ROLE, tags=tags)
    return {"clusterName": name, "addonName": "vpc-cni", "serviceAccountRoleArn": ROLE}, f"{name}:vpc-cni"


@makes("Cluster.ecs")
def containers(aws, name, tags):
    aws("ecs").create_cluster(clusterName=name, tags=pairs(tags, "key", "value"))
    return {}, name


@makes("Function.lambda")
def function(aws, name, tags):
    with zipfile.ZipFile(code := io.BytesIO(), "w") as archive:
        archive.writestr("app.py", "")
    aws("lambda").create_function(
        FunctionName=name, Role=ROLE, Runtime="python3.13", Handler="app.main", Tags=tags,
        Code={"ZipFile": code.getvalue()}, Environment={"Variables": {"DATABASE": "canary"}},
    )  # fmt: skip
    return {"runtime": "python3.13", "role": ROLE}, name
