BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('a8f7c2d654e9');
CREATE TABLE "assessments" (
	assessment_id VARCHAR(50) NOT NULL, 
	trace_id VARCHAR(50) NOT NULL, 
	name VARCHAR(250) NOT NULL, 
	assessment_type VARCHAR(20) NOT NULL, 
	value TEXT NOT NULL, 
	error TEXT, 
	created_timestamp BIGINT NOT NULL, 
	last_updated_timestamp BIGINT NOT NULL, 
	source_type VARCHAR(50) NOT NULL, 
	source_id VARCHAR(250), 
	run_id VARCHAR(32), 
	span_id VARCHAR(50), 
	rationale TEXT, 
	overrides VARCHAR(50), 
	valid BOOLEAN NOT NULL, 
	assessment_metadata TEXT, 
	experiment_id INTEGER, 
	trace_timestamp_ms BIGINT, 
	aggregate_value FLOAT, 
	is_numeric_value BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT assessments_pk PRIMARY KEY (assessment_id), 
	CONSTRAINT fk_assessments_trace_id FOREIGN KEY(trace_id) REFERENCES trace_info (request_id) ON DELETE CASCADE
);
CREATE TABLE budget_policies (
	budget_policy_id VARCHAR(36) NOT NULL, 
	budget_unit VARCHAR(32) NOT NULL, 
	budget_amount FLOAT NOT NULL, 
	duration_unit VARCHAR(32) NOT NULL, 
	duration_value INTEGER NOT NULL, 
	target_scope VARCHAR(32) NOT NULL, 
	budget_action VARCHAR(32) NOT NULL, 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, 
	last_updated_by VARCHAR(255), 
	last_updated_at BIGINT NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, target_value VARCHAR(255), 
	CONSTRAINT budget_policies_pk PRIMARY KEY (budget_policy_id)
);
CREATE TABLE "datasets" (
	dataset_uuid VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	name VARCHAR(500) NOT NULL, 
	digest VARCHAR(36) NOT NULL, 
	dataset_source_type VARCHAR(36) NOT NULL, 
	dataset_source TEXT NOT NULL, 
	dataset_schema TEXT, 
	dataset_profile TEXT, 
	CONSTRAINT dataset_pk PRIMARY KEY (experiment_id, name, digest), 
	CONSTRAINT fk_datasets_experiment_id_experiments FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE
);
CREATE TABLE endpoint_bindings (
	endpoint_id VARCHAR(36) NOT NULL, 
	resource_type VARCHAR(50) NOT NULL, 
	resource_id VARCHAR(255) NOT NULL, 
	created_at BIGINT NOT NULL, 
	created_by VARCHAR(255), 
	last_updated_at BIGINT NOT NULL, 
	last_updated_by VARCHAR(255), display_name VARCHAR(255), 
	CONSTRAINT endpoint_bindings_pk PRIMARY KEY (endpoint_id, resource_type, resource_id), 
	CONSTRAINT fk_endpoint_bindings_endpoint_id FOREIGN KEY(endpoint_id) REFERENCES endpoints (endpoint_id) ON DELETE CASCADE
);
CREATE TABLE endpoint_model_mappings (
	mapping_id VARCHAR(36) NOT NULL, 
	endpoint_id VARCHAR(36) NOT NULL, 
	model_definition_id VARCHAR(36) NOT NULL, 
	weight FLOAT NOT NULL, 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, linkage_type VARCHAR(64) DEFAULT 'PRIMARY' NOT NULL, fallback_order INTEGER, 
	CONSTRAINT endpoint_model_mappings_pk PRIMARY KEY (mapping_id), 
	CONSTRAINT fk_endpoint_model_mappings_endpoint_id FOREIGN KEY(endpoint_id) REFERENCES endpoints (endpoint_id) ON DELETE CASCADE, 
	CONSTRAINT fk_endpoint_model_mappings_model_definition_id FOREIGN KEY(model_definition_id) REFERENCES model_definitions (model_definition_id)
);
CREATE TABLE endpoint_tags (
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(5000), 
	endpoint_id VARCHAR(36) NOT NULL, 
	CONSTRAINT endpoint_tag_pk PRIMARY KEY ("key", endpoint_id), 
	CONSTRAINT fk_endpoint_tags_endpoint_id FOREIGN KEY(endpoint_id) REFERENCES endpoints (endpoint_id) ON DELETE CASCADE
);
CREATE TABLE "endpoints" (
	endpoint_id VARCHAR(36) NOT NULL, 
	name VARCHAR(255), 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, 
	last_updated_by VARCHAR(255), 
	last_updated_at BIGINT NOT NULL, 
	routing_strategy VARCHAR(64), 
	fallback_config_json TEXT, 
	experiment_id INTEGER, 
	usage_tracking BOOLEAN DEFAULT '0' NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, exclude_content BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT endpoints_pk PRIMARY KEY (endpoint_id), 
	CONSTRAINT fk_endpoints_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE SET NULL, 
	CONSTRAINT uq_endpoints_workspace_name UNIQUE (workspace, name)
);
CREATE TABLE entity_associations (
	association_id VARCHAR(36) NOT NULL, 
	source_type VARCHAR(36) NOT NULL, 
	source_id VARCHAR(36) NOT NULL, 
	destination_type VARCHAR(36) NOT NULL, 
	destination_id VARCHAR(36) NOT NULL, 
	created_time BIGINT, 
	CONSTRAINT entity_associations_pk PRIMARY KEY (source_type, source_id, destination_type, destination_id)
);
CREATE TABLE "evaluation_dataset_records" (
	dataset_record_id VARCHAR(36) NOT NULL, 
	dataset_id VARCHAR(36) NOT NULL, 
	inputs JSON NOT NULL, 
	expectations JSON, 
	tags JSON, 
	source JSON, 
	source_id VARCHAR(36), 
	source_type VARCHAR(255), 
	created_time BIGINT, 
	last_update_time BIGINT, 
	created_by VARCHAR(255), 
	last_updated_by VARCHAR(255), 
	input_hash VARCHAR(64) NOT NULL, outputs JSON, 
	CONSTRAINT evaluation_dataset_records_pk PRIMARY KEY (dataset_record_id), 
	CONSTRAINT fk_evaluation_dataset_records_dataset_id FOREIGN KEY(dataset_id) REFERENCES evaluation_datasets (dataset_id) ON DELETE CASCADE, 
	CONSTRAINT unique_dataset_input UNIQUE (dataset_id, input_hash)
);
CREATE TABLE evaluation_dataset_tags (
	dataset_id VARCHAR(36) NOT NULL, 
	"key" VARCHAR(255) NOT NULL, 
	value VARCHAR(5000), 
	CONSTRAINT evaluation_dataset_tags_pk PRIMARY KEY (dataset_id, "key"), 
	CONSTRAINT fk_evaluation_dataset_tags_dataset_id FOREIGN KEY(dataset_id) REFERENCES evaluation_datasets (dataset_id) ON DELETE CASCADE
);
CREATE TABLE "evaluation_datasets" (
	dataset_id VARCHAR(36) NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	schema TEXT, 
	profile TEXT, 
	digest VARCHAR(64), 
	created_time BIGINT, 
	last_update_time BIGINT, 
	created_by VARCHAR(255), 
	last_updated_by VARCHAR(255), 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT evaluation_datasets_pk PRIMARY KEY (dataset_id)
);
CREATE TABLE "experiment_tags" (
	"key" VARCHAR(250) NOT NULL, 
	value TEXT, 
	experiment_id INTEGER NOT NULL, 
	CONSTRAINT experiment_tag_pk PRIMARY KEY ("key", experiment_id), 
	FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id)
);
INSERT INTO "experiment_tags" VALUES('mlflow.experimentKind','custom_model_development',1);
INSERT INTO "experiment_tags" VALUES('mlflow.experimentKind','custom_model_development',2);
INSERT INTO "experiment_tags" VALUES('mlflow.experimentKind','custom_model_development',3);
INSERT INTO "experiment_tags" VALUES('mlflow.experimentKind','custom_model_development',4);
INSERT INTO "experiment_tags" VALUES('mlflow.experimentKind','custom_model_development',5);
INSERT INTO "experiment_tags" VALUES('mlflow.experimentKind','custom_model_development',6);
CREATE TABLE "experiments" (
	experiment_id INTEGER NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	artifact_location VARCHAR(256), 
	lifecycle_stage VARCHAR(32), 
	creation_time BIGINT, 
	last_update_time BIGINT, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT experiment_pk PRIMARY KEY (experiment_id), 
	CONSTRAINT experiments_lifecycle_stage CHECK (lifecycle_stage IN ('active', 'deleted')), 
	CONSTRAINT uq_experiments_workspace_name UNIQUE (workspace, name)
);
INSERT INTO "experiments" VALUES(0,'Default','/scratch/mlruns/0','active',1799413680975,1799413680975,'default');
INSERT INTO "experiments" VALUES(1,'images','file:///recorded/home/artifacts/images','active',1799413681001,1799413681001,'default');
INSERT INTO "experiments" VALUES(2,'finetuned','file:///recorded/home/artifacts/finetuned','active',1799413689170,1799413689170,'default');
INSERT INTO "experiments" VALUES(3,'table','file:///recorded/home/artifacts/table','active',1799413707405,1799413707405,'default');
INSERT INTO "experiments" VALUES(4,'skeleton-detector','file:///recorded/home/artifacts/skeleton-detector','active',1799413715170,1799413715170,'default');
INSERT INTO "experiments" VALUES(5,'video-detector','file:///recorded/home/artifacts/video-detector','active',1799413746374,1799413746374,'default');
INSERT INTO "experiments" VALUES(6,'interrupted','file:///recorded/home/artifacts/interrupted','active',1799413778334,1799413778334,'default');
CREATE TABLE guardrail_configs (
	endpoint_id VARCHAR(36) NOT NULL, 
	guardrail_id VARCHAR(36) NOT NULL, 
	execution_order INTEGER, 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT guardrail_configs_pk PRIMARY KEY (endpoint_id, guardrail_id), 
	CONSTRAINT fk_guardrail_configs_endpoint_id FOREIGN KEY(endpoint_id) REFERENCES endpoints (endpoint_id) ON DELETE CASCADE, 
	CONSTRAINT fk_guardrail_configs_guardrail_id FOREIGN KEY(guardrail_id) REFERENCES guardrails (guardrail_id) ON DELETE CASCADE
);
CREATE TABLE guardrails (
	guardrail_id VARCHAR(36) NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	scorer_id VARCHAR(36) NOT NULL, 
	scorer_version INTEGER NOT NULL, 
	stage VARCHAR(32) NOT NULL, 
	action VARCHAR(32) NOT NULL, 
	action_endpoint_id VARCHAR(36), 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, 
	last_updated_by VARCHAR(255), 
	last_updated_at BIGINT NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT guardrails_pk PRIMARY KEY (guardrail_id), 
	CONSTRAINT fk_guardrails_scorer_version FOREIGN KEY(scorer_id, scorer_version) REFERENCES scorer_versions (scorer_id, scorer_version), 
	CONSTRAINT fk_guardrails_action_endpoint_id FOREIGN KEY(action_endpoint_id) REFERENCES endpoints (endpoint_id) ON DELETE SET NULL
);
CREATE TABLE input_tags (
	input_uuid VARCHAR(36) NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	value VARCHAR(500) NOT NULL, 
	CONSTRAINT input_tags_pk PRIMARY KEY (input_uuid, name)
);
CREATE TABLE inputs (
	input_uuid VARCHAR(36) NOT NULL, 
	source_type VARCHAR(36) NOT NULL, 
	source_id VARCHAR(36) NOT NULL, 
	destination_type VARCHAR(36) NOT NULL, 
	destination_id VARCHAR(36) NOT NULL, step BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT inputs_pk PRIMARY KEY (source_type, source_id, destination_type, destination_id)
);
CREATE TABLE issue_categories (
	issue_id VARCHAR(36) NOT NULL, 
	category_hash VARCHAR(64) NOT NULL, 
	category TEXT NOT NULL, 
	CONSTRAINT issue_categories_pk PRIMARY KEY (issue_id, category_hash), 
	CONSTRAINT fk_issue_categories_issue_id FOREIGN KEY(issue_id) REFERENCES issues (issue_id) ON DELETE CASCADE
);
CREATE TABLE issues (
	issue_id VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	name VARCHAR(250) NOT NULL, 
	description TEXT NOT NULL, 
	status VARCHAR(50) NOT NULL, 
	severity VARCHAR(50), 
	root_causes TEXT, 
	source_run_id VARCHAR(32), 
	categories TEXT, 
	created_timestamp BIGINT NOT NULL, 
	last_updated_timestamp BIGINT NOT NULL, 
	created_by VARCHAR(255), last_seen_timestamp BIGINT, last_updated_by VARCHAR(255), metadata TEXT, 
	CONSTRAINT issues_pk PRIMARY KEY (issue_id), 
	CONSTRAINT fk_issues_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE, 
	CONSTRAINT fk_issues_source_run_id FOREIGN KEY(source_run_id) REFERENCES runs (run_uuid) ON DELETE SET NULL
);
CREATE TABLE job_locks (
	lock_key VARCHAR(255) NOT NULL, 
	job_id VARCHAR(36) NOT NULL, 
	acquired_at BIGINT NOT NULL, 
	CONSTRAINT job_locks_pk PRIMARY KEY (lock_key), 
	CONSTRAINT fk_job_locks_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
CREATE TABLE "jobs" (
	id VARCHAR(36) NOT NULL, 
	creation_time BIGINT NOT NULL, 
	job_name VARCHAR(500) NOT NULL, 
	params TEXT NOT NULL, 
	timeout FLOAT, 
	status INTEGER NOT NULL, 
	result TEXT, 
	retry_count INTEGER NOT NULL, 
	last_update_time BIGINT NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, status_details JSON, creator VARCHAR(255), executor_backend VARCHAR(255), lease_expires_at BIGINT, status_message TEXT, progress JSON, progress_updated_at BIGINT, token_hash VARCHAR(64), scoped_permissions JSON, next_attempt_at BIGINT, 
	CONSTRAINT jobs_pk PRIMARY KEY (id)
);
CREATE TABLE label_schemas (
	schema_id VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	name VARCHAR(250) NOT NULL, 
	type VARCHAR(16) NOT NULL, 
	instruction TEXT, 
	enable_comment BOOLEAN DEFAULT '0' NOT NULL, 
	input_type VARCHAR(32) NOT NULL, 
	input_config TEXT NOT NULL, 
	created_by VARCHAR(255), 
	created_time BIGINT NOT NULL, 
	last_update_time BIGINT NOT NULL, 
	is_default BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT label_schemas_pk PRIMARY KEY (schema_id), 
	CONSTRAINT fk_label_schemas_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE, 
	CONSTRAINT uq_label_schemas_exp_name UNIQUE (experiment_id, name)
);
CREATE TABLE "latest_metrics" (
	"key" VARCHAR(250) NOT NULL, 
	value FLOAT NOT NULL, 
	timestamp BIGINT, 
	step BIGINT NOT NULL, 
	is_nan BOOLEAN NOT NULL, 
	run_uuid VARCHAR(32) NOT NULL, 
	CONSTRAINT latest_metric_pk PRIMARY KEY ("key", run_uuid), 
	FOREIGN KEY(run_uuid) REFERENCES runs (run_uuid), 
	CHECK (is_nan IN (0, 1))
);
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.16666666666666666,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.16666666666666666,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('val_map',0.56944444444444442,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('val_loss',1.1110405921936035,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.20332384527212291,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.2773861984411875,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('val_temperature',3.0918035807618662,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.16666666666666666,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.16666666666666666,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.56944444444444442,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.1110405921936035,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.20332384527212291,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.2773861984411875,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',3.0918035807618662,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.188799222310384,1799413687918,2,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413687929,0,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('seconds',1.1334009170532227,1799413687929,0,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('samples_per_second',415.36294621991726,1799413687929,0,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('data_wait',0.008888351684900455,1799413687929,0,0,'8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('seconds',1.1334009170532227,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('samples_per_second',415.36294621991726,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('data_wait',0.008888351684900455,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.16666666666666666,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.16666666666666666,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_map',0.56944444444444442,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_loss',1.1110405921936035,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.20332384527212291,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.2773861984411875,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_temperature',3.0918035807618662,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_map',0.61944444444444435,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_loss',1.1256223917007446,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.034117678404620433,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.2807045062898359,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_accuracy_low',0.096771410213534526,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_accuracy_high',0.7000066870052567,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_low',0.096771410213534526,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_high',0.7000066870052567,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_map_low',0.26591987549557211,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_map_high',0.87972248816429421,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('test_samples',6.0,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('search_seconds',11.502390623092651,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('total_seconds',12.31172776222229,1799413688774,0,0,'cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.0,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.0,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('val_map',0.28611111111111115,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('val_loss',1.4690438508987427,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.34134802044970264,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.48893036164660753,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.0,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.37222222222222223,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.6331233978271484,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.34491877108008184,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.56713310841009168,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',0.8196727964613173,1799413705584,2,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('best_epoch',1.0,1799413705592,0,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('seconds',12.129919528961182,1799413705592,0,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('samples_per_second',84.868286305463172,1799413705592,0,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('data_wait',0.48035907394829708,1799413705592,0,0,'e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "latest_metrics" VALUES('best_epoch',1.0,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('seconds',12.129919528961182,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('samples_per_second',84.868286305463172,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('data_wait',0.48035907394829708,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.0,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.0,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_map',0.28611111111111115,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_loss',1.4690438508987427,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.34134802044970264,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.48893036164660753,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_map',0.56111111111111101,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_loss',1.2198034524917603,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.010425700720183562,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.3434426191481732,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_accuracy_low',0.096771410213534526,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_accuracy_high',0.7000066870052567,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_low',0.096771410213534526,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_high',0.7000066870052567,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_map_low',0.22629940157051504,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_map_high',0.84821529611592816,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('test_samples',6.0,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('search_seconds',17.428437471389771,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('total_seconds',17.803133249282837,1799413706950,0,0,'cef20734ad2749cf9254366cb8f75460');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.33333333333333332,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_map',0.54166666666666663,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_loss',1.1989269256591797,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.0086347300906647329,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.36007544251326784,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.54166666666666663,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.1989269256591797,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.0086347300906647329,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.36007544251326784,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.3490458594428167,1799413714207,2,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413714214,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('seconds',1.0912649631500244,1799413714214,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('samples_per_second',3079.3939615384775,1799413714214,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('data_wait',0.039171259827638708,1799413714214,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.0,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.0,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_map',0.31666666666666665,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_loss',1.2785239219665527,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.33866176666563813,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.44313976665337879,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.0,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.31666666666666665,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.2785239219665527,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.33866176666563813,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.44313976665337879,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.5187282562255859,1799413714274,2,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.33333333333333332,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_map',0.31666666666666665,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_loss',1.6165429353713989,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.016765515467277559,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.46049833219557035,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.31666666666666665,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.6165429353713989,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.016765515467277559,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.46049833219557035,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.5986122555202909,1799413714312,2,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413714281,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('seconds',1.1520974636077881,1799413714281,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('samples_per_second',1089.3890960139538,1799413714281,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('data_wait',0.020089666419973094,1799413714281,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413714320,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('seconds',0.068238735198974609,1799413714320,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('samples_per_second',4223.4267851703262,1799413714320,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('data_wait',0.050997409209547387,1799413714320,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.33333333333333332,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('val_map',0.51944444444444449,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('val_loss',1.421778678894043,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.016997686517959521,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.35091188602383561,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.51944444444444449,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.421778678894043,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.016997686517959521,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.35091188602383561,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.4326853222317166,1799413714390,2,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413714399,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('seconds',0.0639801025390625,1799413714399,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('samples_per_second',1385.9864450578864,1799413714399,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('data_wait',0.022846754515134158,1799413714399,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413714472,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714472,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('test_map',0.56111111111111112,1799413714472,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('test_loss',1.1358811855316162,1799413714472,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.0097316754393441118,1799413714472,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.20036026935856333,1799413714472,0,0,'f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413714479,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714479,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('test_map',0.54166666666666663,1799413714479,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('test_loss',1.4769330024719238,1799413714479,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.016763014924608855,1799413714479,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.46925268420936916,1799413714479,0,0,'35f3662363d3473fa2e69d003e888610');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413714494,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714494,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('test_map',0.36111111111111116,1799413714494,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('test_loss',1.2161610126495361,1799413714494,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.005864985282014179,1799413714494,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.36687710384527839,1799413714494,0,0,'96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413714502,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714502,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('test_map',0.53333333333333333,1799413714502,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('test_loss',1.4259358644485474,1799413714502,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.017933833003078381,1799413714502,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.37360229882054918,1799413714502,0,0,'c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('seconds',1.0912649631500244,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('samples_per_second',3079.3939615384775,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('data_wait',0.039171259827638708,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.33333333333333332,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_map',0.54166666666666663,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_loss',1.1989269256591797,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.0086347300906647329,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.36007544251326784,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_map',0.56111111111111112,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_loss',1.1358811855316162,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.0097316754393441118,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.20036026935856333,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_accuracy_low',0.096771410213534526,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_accuracy_high',0.7000066870052567,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_low',0.096771410213534526,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_high',0.7000066870052567,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_map_low',0.22629940157051504,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_map_high',0.84821529611592816,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('test_samples',6.0,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_accuracy',0.33333333333333332,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_balanced_accuracy',0.33333333333333332,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_map',0.56111111111111112,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_loss',1.1358811855316162,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_calibration_error',0.0097316754393441118,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_uncalibrated_error',0.20036026935856333,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_accuracy_low',0.096771410213534526,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_accuracy_high',0.7000066870052567,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_balanced_accuracy_low',0.096771410213534526,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_balanced_accuracy_high',0.7000066870052567,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_map_low',0.22629940157051504,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_map_high',0.84821529611592816,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('baseline_samples',6.0,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('lead',0.0,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('lead_low',-0.2449955,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('lead_high',0.2449955,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('search_seconds',7.0692112445831299,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('total_seconds',7.3219277858734131,1799413714690,0,0,'5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "latest_metrics" VALUES('val_map',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.33333333333333332,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_loss',1.0793389081954956,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.11714038626793394,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.11714039098641438,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_map_0.1',1.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_map_0.3',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_map_0.5',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('val_map_0.7',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',1.0793389081954956,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.11714038626793394,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.11714039098641438,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.1',1.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.3',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.5',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.7',0.0,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',2.1799451510111489,1799413734038,2,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413734047,0,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('seconds',13.117086172103882,1799413734047,0,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('samples_per_second',2342.689841347818,1799413734047,0,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('data_wait',0.11363997971566947,1799413734047,0,0,'2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',2.1998542149861655,1799413743534,2,0,'859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413743541,0,0,'859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "latest_metrics" VALUES('seconds',7.4680743217468262,1799413743541,0,0,'859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "latest_metrics" VALUES('samples_per_second',1544.066003162864,1799413743541,0,0,'859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "latest_metrics" VALUES('data_wait',0.13124203961517555,1799413743541,0,0,'859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('seconds',7.4680743217468262,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('samples_per_second',1544.066003162864,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('data_wait',0.13124203961517555,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.33333333333333332,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_map',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_loss',1.0793389081954956,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.11714038626793394,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.11714039098641438,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_map_0.1',1.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_map_0.3',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_map_0.5',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_map_0.7',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.33333333333333332,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_loss',1.0705958604812622,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.24577995210912862,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.24577994814498552,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map_0.1',0.82638888888888884,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map_0.3',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map_0.5',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map_0.7',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_accuracy_low',0.13812009012485985,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_accuracy_high',0.60937791305950617,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_low',0.13812009012485985,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_high',0.60937791305950617,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map_low',0.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_map_high',0.24249400955309794,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('test_samples',12.0,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('search_seconds',29.614975452423096,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('total_seconds',30.035140991210938,1799413745127,0,0,'c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "latest_metrics" VALUES('val_map',0.0,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.5,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.5,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_loss',0.70332616567611694,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.12072315261980815,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.12072315812110901,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_map_0.1',0.75,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_map_0.3',0.25,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_map_0.5',0.0,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('val_map_0.7',0.0,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.5,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.5,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.0,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',0.70332616567611694,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.12072315261980815,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.12072315812110901,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.1',0.75,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.3',0.25,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.5',0.0,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/val_map_0.7',0.0,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.9941794872283936,1799413761529,2,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413761539,0,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('seconds',9.4225578308105469,1799413761539,0,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('samples_per_second',1554.8002465637703,1799413761539,0,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('data_wait',0.11476097229217393,1799413761539,0,0,'1c792391f13949d08523748818432979');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',1.9382796287536621,1799413771384,2,0,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413771389,0,0,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "latest_metrics" VALUES('seconds',7.2935893535614014,1799413771389,0,0,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "latest_metrics" VALUES('samples_per_second',2154.9912830685548,1799413771389,0,0,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "latest_metrics" VALUES('data_wait',0.11094649371560961,1799413771389,0,0,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "latest_metrics" VALUES('best_epoch',2.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('seconds',7.2935893535614014,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('samples_per_second',2154.9912830685548,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('data_wait',0.11094649371560961,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.5,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.5,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_map',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_loss',0.70332616567611694,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.12072315261980815,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.12072315812110901,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_map_0.1',0.75,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_map_0.3',0.25,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_map_0.5',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_map_0.7',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_accuracy',0.5,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy',0.5,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_loss',0.6783372163772583,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_calibration_error',0.48137044788683736,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_uncalibrated_error',0.48137044906616211,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map_0.1',1.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map_0.3',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map_0.5',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map_0.7',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_accuracy_low',0.094531204639200839,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_accuracy_high',0.90546879536079916,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_low',0.094531204639200839,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_balanced_accuracy_high',0.90546879536079916,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map_low',0.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_map_high',0.6576197760453506,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('test_samples',2.0,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('search_seconds',27.046004056930542,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('total_seconds',28.25103497505188,1799413773789,0,0,'23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.5,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.5,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_map',1.0,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_loss',0.69583588838577271,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.0087263656171986392,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.049980193376541138,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_temperature',5.7461281266273954,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.5,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.5,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.5,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',0.71216690540313721,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.0030518701181662111,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.06072881817817688,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',0.70700658162434893,1799413785725,2,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('val_balanced_accuracy',0.0,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('val_accuracy',0.0,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('val_map',0.5,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('val_loss',0.85521823167800903,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('val_calibration_error',0.5036485568974719,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('val_uncalibrated_error',0.57166668772697449,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('val_temperature',19.999992857618953,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_accuracy',0.0,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_map',0.5,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_loss',0.88795477151870728,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_calibration_error',0.50430927911818579,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_uncalibrated_error',0.58405306935310364,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('epoch/train_loss',0.31150302886962888,1799413785773,2,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('best_epoch',1.0,1799413785735,0,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('seconds',1.4978151321411133,1799413785735,0,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('samples_per_second',3877.5870644892452,1799413785735,0,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('data_wait',0.076516877931773003,1799413785735,0,0,'7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "latest_metrics" VALUES('best_epoch',1.0,1799413785780,0,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('seconds',1.4350352287292481,1799413785780,0,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('samples_per_second',5946.7967597901979,1799413785780,0,0,'fa7286c82d03428f8e55f765c7522706');
INSERT INTO "latest_metrics" VALUES('data_wait',0.11255306478761859,1799413785780,0,0,'fa7286c82d03428f8e55f765c7522706');
CREATE TABLE logged_model_metrics (
	model_id VARCHAR(36) NOT NULL, 
	metric_name VARCHAR(500) NOT NULL, 
	metric_timestamp_ms BIGINT NOT NULL, 
	metric_step BIGINT NOT NULL, 
	metric_value FLOAT, 
	experiment_id INTEGER NOT NULL, 
	run_id VARCHAR(32) NOT NULL, 
	dataset_uuid VARCHAR(36), 
	dataset_name VARCHAR(500), 
	dataset_digest VARCHAR(36), 
	CONSTRAINT logged_model_metrics_pk PRIMARY KEY (model_id, metric_name, metric_timestamp_ms, metric_step, run_id), 
	CONSTRAINT fk_logged_model_metrics_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id), 
	CONSTRAINT fk_logged_model_metrics_model_id FOREIGN KEY(model_id) REFERENCES logged_models (model_id) ON DELETE CASCADE, 
	CONSTRAINT fk_logged_model_metrics_run_id FOREIGN KEY(run_id) REFERENCES runs (run_uuid) ON DELETE CASCADE
);
CREATE TABLE logged_model_params (
	model_id VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	param_key VARCHAR(255) NOT NULL, 
	param_value TEXT NOT NULL, 
	CONSTRAINT logged_model_params_pk PRIMARY KEY (model_id, param_key), 
	CONSTRAINT fk_logged_model_params_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id), 
	CONSTRAINT fk_logged_model_params_model_id FOREIGN KEY(model_id) REFERENCES logged_models (model_id) ON DELETE CASCADE
);
CREATE TABLE logged_model_tags (
	model_id VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	tag_key VARCHAR(255) NOT NULL, 
	tag_value TEXT NOT NULL, 
	CONSTRAINT logged_model_tags_pk PRIMARY KEY (model_id, tag_key), 
	CONSTRAINT fk_logged_model_tags_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id), 
	CONSTRAINT fk_logged_model_tags_model_id FOREIGN KEY(model_id) REFERENCES logged_models (model_id) ON DELETE CASCADE
);
CREATE TABLE logged_models (
	model_id VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	name VARCHAR(500) NOT NULL, 
	artifact_location VARCHAR(1000) NOT NULL, 
	creation_timestamp_ms BIGINT NOT NULL, 
	last_updated_timestamp_ms BIGINT NOT NULL, 
	status INTEGER NOT NULL, 
	lifecycle_stage VARCHAR(32), 
	model_type VARCHAR(500), 
	source_run_id VARCHAR(32), 
	status_message VARCHAR(1000), 
	CONSTRAINT logged_models_pk PRIMARY KEY (model_id), 
	CONSTRAINT logged_models_lifecycle_stage_check CHECK (lifecycle_stage IN ('active', 'deleted')), 
	CONSTRAINT fk_logged_models_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE
);
CREATE TABLE mcp_access_endpoints (
	id VARCHAR(36) NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	server_name VARCHAR(256) NOT NULL, 
	server_version VARCHAR(128), 
	server_alias VARCHAR(256), 
	url VARCHAR(2048) NOT NULL, 
	transport_type VARCHAR(32) DEFAULT 'streamable-http' NOT NULL, 
	created_by VARCHAR(256), 
	last_updated_by VARCHAR(256), 
	created_at BIGINT NOT NULL, 
	last_updated_at BIGINT NOT NULL, 
	CONSTRAINT mcp_access_endpoints_pk PRIMARY KEY (id), 
	CONSTRAINT mcp_access_endpoints_server_fkey FOREIGN KEY(workspace, server_name) REFERENCES mcp_servers (workspace, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE mcp_server_aliases (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	alias VARCHAR(256) NOT NULL, 
	version VARCHAR(128) NOT NULL, 
	CONSTRAINT mcp_server_aliases_pk PRIMARY KEY (workspace, name, alias), 
	CONSTRAINT mcp_server_aliases_server_fkey FOREIGN KEY(workspace, name) REFERENCES mcp_servers (workspace, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE mcp_server_tags (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(5000), 
	CONSTRAINT mcp_server_tags_pk PRIMARY KEY (workspace, name, "key"), 
	CONSTRAINT mcp_server_tags_server_fkey FOREIGN KEY(workspace, name) REFERENCES mcp_servers (workspace, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE mcp_server_version_tags (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	version VARCHAR(128) NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(5000), 
	CONSTRAINT mcp_server_version_tags_pk PRIMARY KEY (workspace, name, version, "key"), 
	CONSTRAINT mcp_server_version_tags_version_fkey FOREIGN KEY(workspace, name, version) REFERENCES mcp_server_versions (workspace, name, version) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE mcp_server_versions (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	version VARCHAR(128) NOT NULL, 
	version_major INTEGER NOT NULL, 
	version_minor INTEGER NOT NULL, 
	version_patch INTEGER NOT NULL, 
	version_prerelease_sort_key VARCHAR(512) NOT NULL, 
	server_json JSON NOT NULL, 
	status VARCHAR(20) DEFAULT 'draft' NOT NULL, 
	tools JSON, 
	source VARCHAR(512), 
	connect_options JSON, 
	created_by VARCHAR(256), 
	last_updated_by VARCHAR(256), 
	created_at BIGINT NOT NULL, 
	last_updated_at BIGINT NOT NULL, 
	CONSTRAINT mcp_server_versions_pk PRIMARY KEY (workspace, name, version), 
	CONSTRAINT mcp_server_versions_server_fkey FOREIGN KEY(workspace, name) REFERENCES mcp_servers (workspace, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE mcp_servers (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	display_name VARCHAR(256), 
	description TEXT, 
	icons JSON, 
	created_by VARCHAR(256), 
	last_updated_by VARCHAR(256), 
	created_at BIGINT NOT NULL, 
	last_updated_at BIGINT NOT NULL, 
	CONSTRAINT mcp_servers_pk PRIMARY KEY (workspace, name)
);
CREATE TABLE "metrics" (
	"key" VARCHAR(250) NOT NULL, 
	value FLOAT NOT NULL, 
	timestamp BIGINT NOT NULL, 
	run_uuid VARCHAR(32) NOT NULL, 
	step BIGINT DEFAULT '0' NOT NULL, 
	is_nan BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT metric_pk PRIMARY KEY ("key", timestamp, step, run_uuid, value, is_nan), 
	FOREIGN KEY(run_uuid) REFERENCES runs (run_uuid), 
	CHECK (is_nan IN (0, 1))
);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.16666666666666666,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.16666666666666666,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_map',0.56944444444444442,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.1152467727661133,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.20016941995962781,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.2781949291626612,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_temperature',3.4143895457405695,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.16666666666666666,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.16666666666666666,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.56944444444444442,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.1152467727661133,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.20016941995962781,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.2781949291626612,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',3.4143895457405695,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.4663859473334417,1799413687862,'8f4a9e2cd631415da5e7a23e3aff8bef',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.16666666666666666,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.16666666666666666,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('val_map',0.56944444444444442,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.1110405921936035,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.20332384527212291,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.2773861984411875,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('val_temperature',3.0918035807618662,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.16666666666666666,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.16666666666666666,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.56944444444444442,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.1110405921936035,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.20332384527212291,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.2773861984411875,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',3.0918035807618662,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.188799222310384,1799413687918,'8f4a9e2cd631415da5e7a23e3aff8bef',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413687929,'8f4a9e2cd631415da5e7a23e3aff8bef',0,0);
INSERT INTO "metrics" VALUES('seconds',1.1334009170532227,1799413687929,'8f4a9e2cd631415da5e7a23e3aff8bef',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',415.36294621991726,1799413687929,'8f4a9e2cd631415da5e7a23e3aff8bef',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.008888351684900455,1799413687929,'8f4a9e2cd631415da5e7a23e3aff8bef',0,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('seconds',1.1334009170532227,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',415.36294621991726,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.008888351684900455,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.16666666666666666,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.16666666666666666,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_map',0.56944444444444442,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_loss',1.1110405921936035,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.20332384527212291,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.2773861984411875,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_temperature',3.0918035807618662,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_map',0.61944444444444435,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.1256223917007446,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.034117678404620433,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.2807045062898359,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_low',0.096771410213534526,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_high',0.7000066870052567,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_low',0.096771410213534526,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_high',0.7000066870052567,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_map_low',0.26591987549557211,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_map_high',0.87972248816429421,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('test_samples',6.0,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('search_seconds',11.502390623092651,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('total_seconds',12.31172776222229,1799413688774,'cbbadfcfa53d465fa68d895ee34b8a48',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_map',0.28611111111111115,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.4690438508987427,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.34134802044970264,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.48893036164660753,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.0,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.28611111111111115,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.4690438508987427,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.34134802044970264,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.48893036164660753,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',0.94459427727593315,1799413705359,'e992579be5104c52a205022b3ee4ed5e',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('val_map',0.28611111111111115,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.4690438508987427,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.34134802044970264,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.48893036164660753,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.0,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.37222222222222223,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.6331233978271484,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.34491877108008184,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.56713310841009168,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',0.8196727964613173,1799413705584,'e992579be5104c52a205022b3ee4ed5e',2,0);
INSERT INTO "metrics" VALUES('best_epoch',1.0,1799413705592,'e992579be5104c52a205022b3ee4ed5e',0,0);
INSERT INTO "metrics" VALUES('seconds',12.129919528961182,1799413705592,'e992579be5104c52a205022b3ee4ed5e',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',84.868286305463172,1799413705592,'e992579be5104c52a205022b3ee4ed5e',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.48035907394829708,1799413705592,'e992579be5104c52a205022b3ee4ed5e',0,0);
INSERT INTO "metrics" VALUES('best_epoch',1.0,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('seconds',12.129919528961182,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',84.868286305463172,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.48035907394829708,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_map',0.28611111111111115,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_loss',1.4690438508987427,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.34134802044970264,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.48893036164660753,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_map',0.56111111111111101,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.2198034524917603,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.010425700720183562,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.3434426191481732,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_low',0.096771410213534526,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_high',0.7000066870052567,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_low',0.096771410213534526,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_high',0.7000066870052567,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_map_low',0.22629940157051504,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_map_high',0.84821529611592816,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('test_samples',6.0,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('search_seconds',17.428437471389771,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('total_seconds',17.803133249282837,1799413706950,'cef20734ad2749cf9254366cb8f75460',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_map',0.54166666666666663,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.2024232149124146,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.0086645172455568353,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.3605322227223019,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.54166666666666663,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.2024232149124146,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.0086645172455568353,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.3605322227223019,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.5835914611816406,1799413714188,'f0cd5b40a4324382b05a2e7c269a2a64',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('val_map',0.54166666666666663,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.1989269256591797,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.0086347300906647329,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.36007544251326784,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.54166666666666663,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.1989269256591797,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.0086347300906647329,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.36007544251326784,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.3490458594428167,1799413714207,'f0cd5b40a4324382b05a2e7c269a2a64',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413714214,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('seconds',1.0912649631500244,1799413714214,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',3079.3939615384775,1799413714214,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.039171259827638708,1799413714214,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_map',0.31666666666666665,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.2821495532989502,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.33870343414287357,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.44408443073431647,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.0,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.31666666666666665,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.2821495532989502,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.33870343414287357,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.44408443073431647,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.5138223436143663,1799413714244,'96bbee90d03d4819bb92903824f4dc45',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_map',0.31666666666666665,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.627955436706543,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.017053121863673526,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.46408738617388412,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.31666666666666665,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.627955436706543,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.017053121863673526,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.46408738617388412,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.4202722973293729,1799413714265,'35f3662363d3473fa2e69d003e888610',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('val_map',0.31666666666666665,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.2785239219665527,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.33866176666563813,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.44313976665337879,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.0,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.31666666666666665,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.2785239219665527,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.33866176666563813,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.44313976665337879,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.5187282562255859,1799413714274,'96bbee90d03d4819bb92903824f4dc45',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413714281,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('seconds',1.1520974636077881,1799413714281,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',1089.3890960139538,1799413714281,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.020089666419973094,1799413714281,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('val_map',0.31666666666666665,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.6165429353713989,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.016765515467277559,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.46049833219557035,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.31666666666666665,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.6165429353713989,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.016765515467277559,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.46049833219557035,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.5986122555202909,1799413714312,'35f3662363d3473fa2e69d003e888610',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413714320,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('seconds',0.068238735198974609,1799413714320,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',4223.4267851703262,1799413714320,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.050997409209547387,1799413714320,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_map',0.51944444444444449,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.436644434928894,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.017419674446834121,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.35860132252975241,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.51944444444444449,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.436644434928894,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.017419674446834121,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.35860132252975241,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.4597090615166559,1799413714366,'c0e45a62390f4fd2a9b412d1e4429f55',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('val_map',0.51944444444444449,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.421778678894043,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.016997686517959521,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.35091188602383561,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.51944444444444449,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.421778678894043,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.016997686517959521,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.35091188602383561,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.4326853222317166,1799413714390,'c0e45a62390f4fd2a9b412d1e4429f55',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413714399,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('seconds',0.0639801025390625,1799413714399,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',1385.9864450578864,1799413714399,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.022846754515134158,1799413714399,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413714472,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714472,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('test_map',0.56111111111111112,1799413714472,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.1358811855316162,1799413714472,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.0097316754393441118,1799413714472,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.20036026935856333,1799413714472,'f0cd5b40a4324382b05a2e7c269a2a64',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413714479,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714479,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('test_map',0.54166666666666663,1799413714479,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.4769330024719238,1799413714479,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.016763014924608855,1799413714479,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.46925268420936916,1799413714479,'35f3662363d3473fa2e69d003e888610',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413714494,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714494,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('test_map',0.36111111111111116,1799413714494,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.2161610126495361,1799413714494,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.005864985282014179,1799413714494,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.36687710384527839,1799413714494,'96bbee90d03d4819bb92903824f4dc45',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413714502,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714502,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('test_map',0.53333333333333333,1799413714502,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.4259358644485474,1799413714502,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.017933833003078381,1799413714502,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.37360229882054918,1799413714502,'c0e45a62390f4fd2a9b412d1e4429f55',0,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('seconds',1.0912649631500244,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',3079.3939615384775,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.039171259827638708,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_map',0.54166666666666663,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_loss',1.1989269256591797,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.0086347300906647329,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.36007544251326784,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_map',0.56111111111111112,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.1358811855316162,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.0097316754393441118,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.20036026935856333,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_low',0.096771410213534526,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_high',0.7000066870052567,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_low',0.096771410213534526,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_high',0.7000066870052567,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_map_low',0.22629940157051504,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_map_high',0.84821529611592816,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('test_samples',6.0,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_accuracy',0.33333333333333332,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_balanced_accuracy',0.33333333333333332,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_map',0.56111111111111112,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_loss',1.1358811855316162,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_calibration_error',0.0097316754393441118,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_uncalibrated_error',0.20036026935856333,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_accuracy_low',0.096771410213534526,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_accuracy_high',0.7000066870052567,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_balanced_accuracy_low',0.096771410213534526,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_balanced_accuracy_high',0.7000066870052567,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_map_low',0.22629940157051504,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_map_high',0.84821529611592816,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('baseline_samples',6.0,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('lead',0.0,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('lead_low',-0.2449955,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('lead_high',0.2449955,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('search_seconds',7.0692112445831299,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('total_seconds',7.3219277858734131,1799413714690,'5cbdabc3c2514f35872d804a818aec3e',0,0);
INSERT INTO "metrics" VALUES('val_map',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_loss',1.08027184009552,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.11727123151681468,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.11727122815264934,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_map_0.1',1.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_map_0.3',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_map_0.5',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_map_0.7',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.08027184009552,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.11727123151681468,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.11727122815264934,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.1',1.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.3',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.5',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.7',0.0,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',2.1493865648905435,1799413733969,'2b9b1e904bb44eaf98693817bce19d0a',1,0);
INSERT INTO "metrics" VALUES('val_map',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_loss',1.0793389081954956,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.11714038626793394,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.11714039098641438,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_map_0.1',1.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_map_0.3',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_map_0.5',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('val_map_0.7',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.33333333333333332,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.33333333333333332,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',1.0793389081954956,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.11714038626793394,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.11714039098641438,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.1',1.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.3',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.5',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.7',0.0,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',2.1799451510111489,1799413734038,'2b9b1e904bb44eaf98693817bce19d0a',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413734047,'2b9b1e904bb44eaf98693817bce19d0a',0,0);
INSERT INTO "metrics" VALUES('seconds',13.117086172103882,1799413734047,'2b9b1e904bb44eaf98693817bce19d0a',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',2342.689841347818,1799413734047,'2b9b1e904bb44eaf98693817bce19d0a',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.11363997971566947,1799413734047,'2b9b1e904bb44eaf98693817bce19d0a',0,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',2.1316243807474771,1799413743471,'859cf31dc1d04900970b4c0fb2fdb272',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',2.1998542149861655,1799413743534,'859cf31dc1d04900970b4c0fb2fdb272',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413743541,'859cf31dc1d04900970b4c0fb2fdb272',0,0);
INSERT INTO "metrics" VALUES('seconds',7.4680743217468262,1799413743541,'859cf31dc1d04900970b4c0fb2fdb272',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',1544.066003162864,1799413743541,'859cf31dc1d04900970b4c0fb2fdb272',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.13124203961517555,1799413743541,'859cf31dc1d04900970b4c0fb2fdb272',0,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('seconds',7.4680743217468262,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',1544.066003162864,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.13124203961517555,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.33333333333333332,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.33333333333333332,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_map',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_loss',1.0793389081954956,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.11714038626793394,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.11714039098641438,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_map_0.1',1.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_map_0.3',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_map_0.5',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_map_0.7',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.33333333333333332,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.33333333333333332,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_loss',1.0705958604812622,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.24577995210912862,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.24577994814498552,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map_0.1',0.82638888888888884,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map_0.3',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map_0.5',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map_0.7',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_low',0.13812009012485985,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_high',0.60937791305950617,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_low',0.13812009012485985,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_high',0.60937791305950617,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map_low',0.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_map_high',0.24249400955309794,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('test_samples',12.0,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('search_seconds',29.614975452423096,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('total_seconds',30.035140991210938,1799413745127,'c26e6f419ba244d8b9bbaf4dfdf451cb',0,0);
INSERT INTO "metrics" VALUES('val_map',0.0,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.5,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.5,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_loss',0.70501220226287842,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.12556768037574173,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.12556770443916321,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_map_0.1',0.75,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_map_0.3',0.25,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_map_0.5',0.0,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_map_0.7',0.0,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.5,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.5,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.0,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',0.70501220226287842,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.12556768037574173,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.12556770443916321,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.1',0.75,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.3',0.25,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.5',0.0,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.7',0.0,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.9486901760101318,1799413761474,'1c792391f13949d08523748818432979',1,0);
INSERT INTO "metrics" VALUES('val_map',0.0,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.5,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.5,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_loss',0.70332616567611694,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.12072315261980815,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.12072315812110901,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_map_0.1',0.75,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_map_0.3',0.25,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_map_0.5',0.0,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('val_map_0.7',0.0,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.5,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.5,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.0,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',0.70332616567611694,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.12072315261980815,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.12072315812110901,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.1',0.75,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.3',0.25,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.5',0.0,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map_0.7',0.0,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.9941794872283936,1799413761529,'1c792391f13949d08523748818432979',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413761539,'1c792391f13949d08523748818432979',0,0);
INSERT INTO "metrics" VALUES('seconds',9.4225578308105469,1799413761539,'1c792391f13949d08523748818432979',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',1554.8002465637703,1799413761539,'1c792391f13949d08523748818432979',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.11476097229217393,1799413761539,'1c792391f13949d08523748818432979',0,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.9591673215230305,1799413771346,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',1.9382796287536621,1799413771384,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba',2,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413771389,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba',0,0);
INSERT INTO "metrics" VALUES('seconds',7.2935893535614014,1799413771389,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',2154.9912830685548,1799413771389,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.11094649371560961,1799413771389,'2ae0b558a97d4fc0bbd7f3a5dfc0bdba',0,0);
INSERT INTO "metrics" VALUES('best_epoch',2.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('seconds',7.2935893535614014,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',2154.9912830685548,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.11094649371560961,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.5,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.5,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_map',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_loss',0.70332616567611694,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.12072315261980815,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.12072315812110901,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_map_0.1',0.75,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_map_0.3',0.25,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_map_0.5',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_map_0.7',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_accuracy',0.5,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy',0.5,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_loss',0.6783372163772583,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_calibration_error',0.48137044788683736,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_uncalibrated_error',0.48137044906616211,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map_0.1',1.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map_0.3',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map_0.5',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map_0.7',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_low',0.094531204639200839,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_accuracy_high',0.90546879536079916,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_low',0.094531204639200839,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_balanced_accuracy_high',0.90546879536079916,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map_low',0.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_map_high',0.6576197760453506,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('test_samples',2.0,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('search_seconds',27.046004056930542,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('total_seconds',28.25103497505188,1799413773789,'23fd124bc1f44f5dbc6c7fca890cb25a',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.5,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.5,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_map',1.0,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_loss',0.69583588838577271,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.0087263656171986392,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.049980193376541138,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_temperature',5.7461281266273954,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.5,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.5,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',1.0,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',0.69583588838577271,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.0087263656171986392,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.049980193376541138,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',5.7461281266273954,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',0.74609044392903645,1799413785581,'7d29e8fea9d7447f92cb8109cc803158',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_map',0.5,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_loss',0.85521823167800903,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.5036485568974719,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.57166668772697449,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.0,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.5,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',0.85521823167800903,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.5036485568974719,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.57166668772697449,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',0.52112347284952798,1799413785673,'fa7286c82d03428f8e55f765c7522706',1,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.5,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.5,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('val_map',1.0,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('val_loss',0.69583588838577271,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.0087263656171986392,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.049980193376541138,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('val_temperature',5.7461281266273954,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.5,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.5,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.5,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',0.71216690540313721,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.0030518701181662111,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.06072881817817688,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',0.70700658162434893,1799413785725,'7d29e8fea9d7447f92cb8109cc803158',2,0);
INSERT INTO "metrics" VALUES('best_epoch',1.0,1799413785735,'7d29e8fea9d7447f92cb8109cc803158',0,0);
INSERT INTO "metrics" VALUES('seconds',1.4978151321411133,1799413785735,'7d29e8fea9d7447f92cb8109cc803158',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',3877.5870644892452,1799413785735,'7d29e8fea9d7447f92cb8109cc803158',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.076516877931773003,1799413785735,'7d29e8fea9d7447f92cb8109cc803158',0,0);
INSERT INTO "metrics" VALUES('val_balanced_accuracy',0.0,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('val_accuracy',0.0,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('val_map',0.5,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('val_loss',0.85521823167800903,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('val_calibration_error',0.5036485568974719,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('val_uncalibrated_error',0.57166668772697449,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('val_temperature',19.999992857618953,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_accuracy',0.0,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_balanced_accuracy',0.0,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_map',0.5,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_loss',0.88795477151870728,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_calibration_error',0.50430927911818579,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_uncalibrated_error',0.58405306935310364,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/val_temperature',19.999992857618953,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('epoch/train_loss',0.31150302886962888,1799413785773,'fa7286c82d03428f8e55f765c7522706',2,0);
INSERT INTO "metrics" VALUES('best_epoch',1.0,1799413785780,'fa7286c82d03428f8e55f765c7522706',0,0);
INSERT INTO "metrics" VALUES('seconds',1.4350352287292481,1799413785780,'fa7286c82d03428f8e55f765c7522706',0,0);
INSERT INTO "metrics" VALUES('samples_per_second',5946.7967597901979,1799413785780,'fa7286c82d03428f8e55f765c7522706',0,0);
INSERT INTO "metrics" VALUES('data_wait',0.11255306478761859,1799413785780,'fa7286c82d03428f8e55f765c7522706',0,0);
CREATE TABLE "model_definitions" (
	model_definition_id VARCHAR(36) NOT NULL, 
	name VARCHAR(255) NOT NULL, 
	secret_id VARCHAR(36), 
	provider VARCHAR(64) NOT NULL, 
	model_name VARCHAR(256) NOT NULL, 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, 
	last_updated_by VARCHAR(255), 
	last_updated_at BIGINT NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT model_definitions_pk PRIMARY KEY (model_definition_id), 
	CONSTRAINT fk_model_definitions_secret_id FOREIGN KEY(secret_id) REFERENCES secrets (secret_id) ON DELETE SET NULL, 
	CONSTRAINT uq_model_definitions_workspace_name UNIQUE (workspace, name)
);
CREATE TABLE "model_version_tags" (
	"key" VARCHAR(250) NOT NULL, 
	value TEXT, 
	name VARCHAR(256) NOT NULL, 
	version INTEGER NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT model_version_tag_pk PRIMARY KEY (workspace, "key", name, version), 
	CONSTRAINT fk_model_version_tags_model_versions FOREIGN KEY(workspace, name, version) REFERENCES model_versions (workspace, name, version) ON UPDATE CASCADE
);
INSERT INTO "model_version_tags" VALUES('ran_dist.data','4288752a0cdfa794ff74b37a5e4c1072','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_accuracy','0.16666666666666666','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_balanced_accuracy','0.16666666666666666','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map','0.5694444444444444','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_loss','1.1110405921936035','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_calibration_error','0.2033238452721229','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_uncalibrated_error','0.2773861984411875','images',1,'default');
INSERT INTO "model_version_tags" VALUES('val_temperature','3.0918035807618662','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy','0.3333333333333333','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy','0.3333333333333333','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map','0.6194444444444444','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_loss','1.1256223917007446','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_calibration_error','0.03411767840462043','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_uncalibrated_error','0.2807045062898359','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_low','0.09677141021353453','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_high','0.7000066870052567','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_low','0.09677141021353453','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_high','0.7000066870052567','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_low','0.2659198754955721','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_high','0.8797224881642942','images',1,'default');
INSERT INTO "model_version_tags" VALUES('test_samples','6','images',1,'default');
INSERT INTO "model_version_tags" VALUES('ran_dist.data','4288752a0cdfa794ff74b37a5e4c1072','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_accuracy','0.0','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_balanced_accuracy','0.0','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map','0.28611111111111115','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_loss','1.4690438508987427','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_calibration_error','0.34134802044970264','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_uncalibrated_error','0.4889303616466075','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('val_temperature','19.999992857618953','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy','0.3333333333333333','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy','0.3333333333333333','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map','0.561111111111111','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_loss','1.2198034524917603','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_calibration_error','0.010425700720183562','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_uncalibrated_error','0.3434426191481732','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_low','0.09677141021353453','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_high','0.7000066870052567','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_low','0.09677141021353453','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_high','0.7000066870052567','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_low','0.22629940157051504','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_high','0.8482152961159282','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('test_samples','6','finetuned',1,'default');
INSERT INTO "model_version_tags" VALUES('ran_dist.data','4288752a0cdfa794ff74b37a5e4c1072','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_accuracy','0.3333333333333333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_balanced_accuracy','0.3333333333333333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map','0.5416666666666666','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_loss','1.1989269256591797','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_calibration_error','0.008634730090664733','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_uncalibrated_error','0.36007544251326784','table',1,'default');
INSERT INTO "model_version_tags" VALUES('val_temperature','19.999992857618953','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy','0.3333333333333333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy','0.3333333333333333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map','0.5611111111111111','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_loss','1.1358811855316162','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_calibration_error','0.009731675439344112','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_uncalibrated_error','0.20036026935856333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_low','0.09677141021353453','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_high','0.7000066870052567','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_low','0.09677141021353453','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_high','0.7000066870052567','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_low','0.22629940157051504','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_high','0.8482152961159282','table',1,'default');
INSERT INTO "model_version_tags" VALUES('test_samples','6','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_accuracy','0.3333333333333333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_balanced_accuracy','0.3333333333333333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_map','0.5611111111111111','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_loss','1.1358811855316162','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_calibration_error','0.009731675439344112','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_uncalibrated_error','0.20036026935856333','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_accuracy_low','0.09677141021353453','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_accuracy_high','0.7000066870052567','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_balanced_accuracy_low','0.09677141021353453','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_balanced_accuracy_high','0.7000066870052567','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_map_low','0.22629940157051504','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_map_high','0.8482152961159282','table',1,'default');
INSERT INTO "model_version_tags" VALUES('baseline_samples','6','table',1,'default');
INSERT INTO "model_version_tags" VALUES('lead','0.0','table',1,'default');
INSERT INTO "model_version_tags" VALUES('lead_low','-0.2449955','table',1,'default');
INSERT INTO "model_version_tags" VALUES('lead_high','0.2449955','table',1,'default');
INSERT INTO "model_version_tags" VALUES('ran_dist.data','9ac2050f931bedf579956a3009518b3f','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_accuracy','0.3333333333333333','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_balanced_accuracy','0.3333333333333333','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_loss','1.0793389081954956','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_calibration_error','0.11714038626793394','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_uncalibrated_error','0.11714039098641438','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.1','1.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.3','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.5','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.7','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy','0.3333333333333333','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy','0.3333333333333333','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_loss','1.0705958604812622','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_calibration_error','0.24577995210912862','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_uncalibrated_error','0.24577994814498552','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.1','0.8263888888888888','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.3','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.5','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.7','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_low','0.13812009012485985','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_high','0.6093779130595062','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_low','0.13812009012485985','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_high','0.6093779130595062','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_low','0.0','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_high','0.24249400955309794','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_samples','12','skeleton-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('ran_dist.data','f97297ce11662839699f08abd9d7dcad','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_accuracy','0.5','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_balanced_accuracy','0.5','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_loss','0.7033261656761169','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_calibration_error','0.12072315261980815','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_uncalibrated_error','0.12072315812110901','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.1','0.75','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.3','0.25','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.5','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('val_map_0.7','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy','0.5','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy','0.5','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_loss','0.6783372163772583','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_calibration_error','0.48137044788683736','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_uncalibrated_error','0.4813704490661621','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.1','1.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.3','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.5','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_0.7','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_low','0.09453120463920084','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_accuracy_high','0.9054687953607992','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_low','0.09453120463920084','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_balanced_accuracy_high','0.9054687953607992','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_low','0.0','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_map_high','0.6576197760453506','video-detector',1,'default');
INSERT INTO "model_version_tags" VALUES('test_samples','2','video-detector',1,'default');
CREATE TABLE "model_versions" (
	name VARCHAR(256) NOT NULL, 
	version INTEGER NOT NULL, 
	creation_time BIGINT, 
	last_updated_time BIGINT, 
	description VARCHAR(5000), 
	user_id VARCHAR(256), 
	current_stage VARCHAR(20), 
	source VARCHAR(500), 
	run_id VARCHAR(32), 
	status VARCHAR(20), 
	status_message VARCHAR(500), 
	run_link VARCHAR(500), 
	storage_location VARCHAR(500), 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT model_version_pk PRIMARY KEY (workspace, name, version), 
	CONSTRAINT fk_model_versions_registered_models FOREIGN KEY(workspace, name) REFERENCES registered_models (workspace, name) ON UPDATE CASCADE
);
INSERT INTO "model_versions" VALUES('images',1,1799413688723,1799413688723,NULL,NULL,'None','file:///recorded/home/artifacts/images/cbbadfcfa53d465fa68d895ee34b8a48/artifacts/model','cbbadfcfa53d465fa68d895ee34b8a48','READY',NULL,NULL,'file:///recorded/home/artifacts/images/cbbadfcfa53d465fa68d895ee34b8a48/artifacts/model','default');
INSERT INTO "model_versions" VALUES('finetuned',1,1799413706897,1799413706897,NULL,NULL,'None','file:///recorded/home/artifacts/finetuned/cef20734ad2749cf9254366cb8f75460/artifacts/model','cef20734ad2749cf9254366cb8f75460','READY',NULL,NULL,'file:///recorded/home/artifacts/finetuned/cef20734ad2749cf9254366cb8f75460/artifacts/model','default');
INSERT INTO "model_versions" VALUES('table',1,1799413714638,1799413714638,NULL,NULL,'None','file:///recorded/home/artifacts/table/5cbdabc3c2514f35872d804a818aec3e/artifacts/model','5cbdabc3c2514f35872d804a818aec3e','READY',NULL,NULL,'file:///recorded/home/artifacts/table/5cbdabc3c2514f35872d804a818aec3e/artifacts/model','default');
INSERT INTO "model_versions" VALUES('skeleton-detector',1,1799413745071,1799413745071,NULL,NULL,'None','file:///recorded/home/artifacts/skeleton-detector/c26e6f419ba244d8b9bbaf4dfdf451cb/artifacts/model','c26e6f419ba244d8b9bbaf4dfdf451cb','READY',NULL,NULL,'file:///recorded/home/artifacts/skeleton-detector/c26e6f419ba244d8b9bbaf4dfdf451cb/artifacts/model','default');
INSERT INTO "model_versions" VALUES('video-detector',1,1799413773746,1799413773746,NULL,NULL,'None','file:///recorded/home/artifacts/video-detector/23fd124bc1f44f5dbc6c7fca890cb25a/artifacts/model','23fd124bc1f44f5dbc6c7fca890cb25a','READY',NULL,NULL,'file:///recorded/home/artifacts/video-detector/23fd124bc1f44f5dbc6c7fca890cb25a/artifacts/model','default');
CREATE TABLE online_scoring_configs (
	online_scoring_config_id VARCHAR(36) NOT NULL, 
	scorer_id VARCHAR(36) NOT NULL, 
	sample_rate FLOAT NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	filter_string TEXT, 
	CONSTRAINT online_scoring_config_pk PRIMARY KEY (online_scoring_config_id), 
	CONSTRAINT fk_online_scoring_configs_scorer_id FOREIGN KEY(scorer_id) REFERENCES scorers (scorer_id) ON DELETE CASCADE, 
	CONSTRAINT fk_online_scoring_configs_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id)
);
CREATE TABLE "params" (
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(8000) NOT NULL, 
	run_uuid VARCHAR(32) NOT NULL, 
	CONSTRAINT param_pk PRIMARY KEY ("key", run_uuid), 
	FOREIGN KEY(run_uuid) REFERENCES runs (run_uuid)
);
INSERT INTO "params" VALUES('model','ran','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('backbone','test_resnet@96','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.frozen','True','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('regions','35','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.se_weights','shared','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.softmax','rows','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.layer_norm','True','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.image_vector','True','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.heads','3','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.dropout','0.5','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.epochs','2','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.patience','5','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.batch_size','8','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('lr','0.001','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.backbone_lr','none','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.trained_share','none','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.schedule','cosine','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.class_weights','True','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.augment','none','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.flip','none','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('settings.seed','0','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('stage','screen','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('workers','1','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('validation_fold','none','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "params" VALUES('model','ran','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('backbone','test_resnet@96','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.frozen','True','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('regions','35','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.se_weights','shared','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.softmax','rows','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.layer_norm','True','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.image_vector','True','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.heads','3','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.dropout','0.5','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.epochs','2','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.patience','5','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.batch_size','8','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('lr','0.001','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.backbone_lr','none','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.trained_share','none','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.schedule','cosine','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.class_weights','True','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.augment','none','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.flip','none','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('settings.seed','0','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('stage','screen','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('workers','1','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('validation_fold','none','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "params" VALUES('model','ran','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('backbone','test_resnet@96','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.frozen','False','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('regions','35','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.se_weights','shared','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.softmax','rows','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.layer_norm','True','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.image_vector','True','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.heads','1','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.dropout','0.5','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.epochs','2','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.patience','5','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.batch_size','16','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('lr','0.001','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.backbone_lr','0.001','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.trained_share','1.0','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.schedule','cosine','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.class_weights','True','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.augment','True','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.flip','False','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('settings.seed','0','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('stage','train','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('workers','1','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('validation_fold','none','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "params" VALUES('model','ran','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('backbone','test_resnet@96','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.frozen','False','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('regions','35','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.se_weights','shared','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.softmax','rows','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.layer_norm','True','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.image_vector','True','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.heads','1','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.dropout','0.5','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.epochs','2','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.patience','5','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.batch_size','16','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('lr','0.001','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.backbone_lr','0.001','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.trained_share','1.0','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.schedule','cosine','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.class_weights','True','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.augment','True','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.flip','False','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('settings.seed','0','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('stage','train','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('workers','1','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('validation_fold','none','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "params" VALUES('model','base','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('backbone','test_resnet@96','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.frozen','True','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('regions','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.se_weights','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.softmax','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.layer_norm','True','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.image_vector','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.heads','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.dropout','0.5','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.epochs','2','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.patience','5','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.batch_size','8','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('lr','0.001','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.backbone_lr','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.trained_share','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.schedule','cosine','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.class_weights','True','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.augment','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.flip','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('settings.seed','0','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('stage','screen','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('workers','1','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('validation_fold','none','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "params" VALUES('model','ran','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('backbone','test_resnet@96','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.frozen','True','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('regions','35','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.se_weights','shared','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.softmax','rows','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.layer_norm','True','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.image_vector','True','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.heads','1','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.dropout','0.5','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.epochs','2','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.patience','5','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.batch_size','8','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('lr','0.001','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.backbone_lr','none','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.trained_share','none','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.schedule','cosine','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.class_weights','True','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.augment','none','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.flip','none','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('settings.seed','0','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('stage','screen','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('workers','1','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('validation_fold','none','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "params" VALUES('model','base','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('backbone','test_resnet@96','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.frozen','True','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('regions','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.se_weights','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.softmax','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.layer_norm','True','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.image_vector','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.heads','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.dropout','0.5','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.epochs','2','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.patience','5','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.batch_size','8','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('lr','0.001','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.backbone_lr','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.trained_share','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.schedule','cosine','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.class_weights','True','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.augment','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.flip','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('settings.seed','1','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('stage','screen','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('workers','1','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('validation_fold','none','35f3662363d3473fa2e69d003e888610');
INSERT INTO "params" VALUES('model','ran','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('backbone','test_resnet@96','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.frozen','True','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('regions','35','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.se_weights','shared','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.softmax','rows','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.layer_norm','True','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.image_vector','True','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.heads','1','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.dropout','0.5','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.epochs','2','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.patience','5','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.batch_size','8','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('lr','0.001','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.backbone_lr','none','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.trained_share','none','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.schedule','cosine','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.class_weights','True','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.augment','none','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.flip','none','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('settings.seed','1','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('stage','screen','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('workers','1','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('validation_fold','none','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "params" VALUES('model','base','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('backbone','test_resnet@96','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.frozen','True','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('regions','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.se_weights','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.softmax','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.layer_norm','True','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.image_vector','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.heads','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.dropout','0.5','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.epochs','2','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.patience','5','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.batch_size','8','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('lr','0.001','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.backbone_lr','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.trained_share','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.schedule','cosine','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.label_smoothing','0.0','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.class_weights','True','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.augment','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.flip','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('settings.seed','0','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('stage','screen','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('workers','1','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('validation_fold','none','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "params" VALUES('model','sta-lstm','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.frozen','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.frames','4','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.view','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.bones','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.motion','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.sampling','even','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.test_clips','1','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.hidden','8','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.skips','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.noise','1.0','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.joint_training','False','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.proposals','attention','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.repeats','2','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.dropout','0.1','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.epochs','2','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.patience','0','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.batch_size','32','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('lr','0.006','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.schedule','cosine','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.class_weights','False','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.augment','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.flip','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('settings.seed','0','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('stage','train','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('workers','1','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('validation_fold','none','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "params" VALUES('model','sta-lstm','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.frozen','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.frames','4','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.view','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.bones','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.motion','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.sampling','even','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.test_clips','1','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.hidden','8','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.skips','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.noise','1.0','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.joint_training','False','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.proposals','attention','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.repeats','2','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.dropout','0.1','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.epochs','2','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.patience','0','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.batch_size','32','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('lr','0.006','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.schedule','cosine','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.class_weights','False','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.augment','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.flip','True','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('settings.seed','0','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('stage','refit','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('workers','1','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('validation_fold','none','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "params" VALUES('model','sta-lstm','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.frozen','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.frames','4','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.view','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.bones','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.motion','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.sampling','even','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.test_clips','1','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.hidden','8','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.skips','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.noise','1.0','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.joint_training','False','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.proposals','attention','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.repeats','2','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.dropout','0.1','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.epochs','2','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.patience','0','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.batch_size','32','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('lr','0.006','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.schedule','cosine','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.class_weights','False','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.augment','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.flip','True','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('settings.seed','0','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('stage','refit','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('workers','1','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('validation_fold','none','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "params" VALUES('model','sta-lstm','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('backbone','test_resnet@96','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.frozen','True','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.frames','4','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.motion','True','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.frame_regions','False','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.shortcut','True','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.sampling','segments','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.test_clips','3','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.hidden','8','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.skips','True','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.noise','1.0','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.joint_training','False','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.proposals','attention','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.repeats','2','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.dropout','0.3','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.epochs','2','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.patience','0','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.batch_size','32','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('lr','0.002','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.weight_decay','0.05','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.schedule','cosine','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.class_weights','False','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.augment','True','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('settings.seed','0','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('stage','train','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('workers','1','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('validation_fold','none','1c792391f13949d08523748818432979');
INSERT INTO "params" VALUES('model','sta-lstm','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('backbone','test_resnet@96','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.frozen','True','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.frames','4','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.motion','True','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.frame_regions','False','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.shortcut','True','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.sampling','segments','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.test_clips','3','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.hidden','8','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.skips','True','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.noise','1.0','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.joint_training','False','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.proposals','attention','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.repeats','2','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.dropout','0.3','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.epochs','2','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.patience','0','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.batch_size','32','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('lr','0.002','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.weight_decay','0.05','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.schedule','cosine','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.class_weights','False','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.augment','True','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('settings.seed','0','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('stage','refit','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('workers','1','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('validation_fold','none','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "params" VALUES('model','sta-lstm','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('backbone','test_resnet@96','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.frozen','True','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.frames','4','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.motion','True','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.frame_regions','False','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.shortcut','True','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.sampling','segments','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.test_clips','3','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.hidden','8','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.skips','True','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.noise','1.0','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.joint_training','False','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.proposals','attention','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.repeats','2','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.dropout','0.3','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.epochs','2','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.patience','0','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.batch_size','32','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('lr','0.002','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.weight_decay','0.05','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.schedule','cosine','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.class_weights','False','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.augment','True','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('settings.seed','0','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('stage','refit','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('workers','1','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('validation_fold','none','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "params" VALUES('model','sta-lstm','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.frozen','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.frames','4','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.view','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.bones','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.motion','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.sampling','even','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.test_clips','1','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.hidden','8','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.skips','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.noise','1.0','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.joint_training','False','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.joint_penalty','0.001','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.frame_penalty','0.02','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.proposals','attention','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.repeats','40','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.dropout','0.1','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.epochs','2','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.patience','0','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.batch_size','32','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('lr','0.006','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.schedule','cosine','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.class_weights','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.augment','True','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.flip','False','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('settings.seed','0','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('stage','screen','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('workers','1','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('validation_fold','none','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "params" VALUES('model','amv-lstm','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.frozen','True','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.frames','4','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.view','True','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.bones','True','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.motion','True','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.sampling','even','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.test_clips','1','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.hidden','8','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.skips','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.noise','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.joint_training','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.joint_penalty','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.frame_penalty','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.weight_penalty','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.proposals','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.repeats','40','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.dropout','0.1','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.epochs','2','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.patience','0','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.batch_size','32','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('lr','0.006','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.schedule','cosine','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.class_weights','True','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.augment','True','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.flip','False','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('settings.seed','0','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('stage','screen','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('workers','1','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('validation_fold','none','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "params" VALUES('model','lstm','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.frozen','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.frames','4','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.view','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.bones','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.motion','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.sampling','even','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.test_clips','1','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.hidden','8','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.skips','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.noise','none','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.joint_training','none','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.joint_penalty','none','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.frame_penalty','none','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.weight_penalty','1e-05','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.proposals','none','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.repeats','40','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.dropout','0.1','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.epochs','2','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.patience','0','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.batch_size','32','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('lr','0.006','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.weight_decay','0.01','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.schedule','cosine','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.label_smoothing','0.1','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.class_weights','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.augment','True','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.flip','False','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('settings.seed','0','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('stage','screen','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('workers','1','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "params" VALUES('validation_fold','none','b893fe003c3e447fbbe679a00f8d8da6');
CREATE TABLE "registered_model_aliases" (
	alias VARCHAR(256) NOT NULL, 
	version INTEGER NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT registered_model_alias_pk PRIMARY KEY (workspace, name, alias), 
	CONSTRAINT fk_registered_model_aliases_registered_models FOREIGN KEY(workspace, name) REFERENCES registered_models (workspace, name) ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "registered_model_aliases" VALUES('champion',1,'images','default');
INSERT INTO "registered_model_aliases" VALUES('champion',1,'finetuned','default');
INSERT INTO "registered_model_aliases" VALUES('champion',1,'table','default');
INSERT INTO "registered_model_aliases" VALUES('champion',1,'skeleton-detector','default');
INSERT INTO "registered_model_aliases" VALUES('champion',1,'video-detector','default');
CREATE TABLE "registered_model_tags" (
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(5000), 
	name VARCHAR(256) NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT registered_model_tag_pk PRIMARY KEY (workspace, "key", name), 
	CONSTRAINT fk_registered_model_tags_registered_models FOREIGN KEY(workspace, name) REFERENCES registered_models (workspace, name) ON UPDATE CASCADE
);
CREATE TABLE "registered_models" (
	name VARCHAR(256) NOT NULL, 
	creation_time BIGINT, 
	last_updated_time BIGINT, 
	description VARCHAR(5000), 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT registered_model_pk PRIMARY KEY (workspace, name)
);
INSERT INTO "registered_models" VALUES('images',1799413688713,1799413688723,NULL,'default');
INSERT INTO "registered_models" VALUES('finetuned',1799413706888,1799413706897,NULL,'default');
INSERT INTO "registered_models" VALUES('table',1799413714629,1799413714638,NULL,'default');
INSERT INTO "registered_models" VALUES('skeleton-detector',1799413745061,1799413745071,NULL,'default');
INSERT INTO "registered_models" VALUES('video-detector',1799413773736,1799413773746,NULL,'default');
CREATE TABLE review_queue_items (
	queue_id VARCHAR(36) NOT NULL, 
	item_type VARCHAR(16) NOT NULL, 
	item_id VARCHAR(50) NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	completed_by VARCHAR(250), 
	completed_time_ms BIGINT, 
	creation_time_ms BIGINT NOT NULL, 
	last_update_time_ms BIGINT NOT NULL, 
	CONSTRAINT review_queue_items_pk PRIMARY KEY (queue_id, item_id), 
	CONSTRAINT fk_review_queue_items_queue_id FOREIGN KEY(queue_id) REFERENCES review_queues (queue_id) ON DELETE CASCADE
);
CREATE TABLE review_queue_label_schemas (
	queue_id VARCHAR(36) NOT NULL, 
	schema_id VARCHAR(36) NOT NULL, 
	CONSTRAINT review_queue_label_schemas_pk PRIMARY KEY (queue_id, schema_id), 
	CONSTRAINT fk_review_queue_label_schemas_queue_id FOREIGN KEY(queue_id) REFERENCES review_queues (queue_id) ON DELETE CASCADE
);
CREATE TABLE review_queue_users (
	queue_id VARCHAR(36) NOT NULL, 
	user_id VARCHAR(250) NOT NULL, 
	CONSTRAINT review_queue_users_pk PRIMARY KEY (queue_id, user_id), 
	CONSTRAINT fk_review_queue_users_queue_id FOREIGN KEY(queue_id) REFERENCES review_queues (queue_id) ON DELETE CASCADE
);
CREATE TABLE review_queues (
	queue_id VARCHAR(36) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	name VARCHAR(250) NOT NULL, 
	queue_type VARCHAR(16) NOT NULL, 
	created_by VARCHAR(255), 
	creation_time_ms BIGINT NOT NULL, 
	last_update_time_ms BIGINT NOT NULL, 
	name_key VARCHAR(250) NOT NULL, 
	CONSTRAINT review_queues_pk PRIMARY KEY (queue_id), 
	CONSTRAINT fk_review_queues_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE, 
	CONSTRAINT uq_review_queues_experiment_name_key UNIQUE (experiment_id, name_key)
);
CREATE TABLE "runs" (
	run_uuid VARCHAR(32) NOT NULL, 
	name VARCHAR(250), 
	source_type VARCHAR(20), 
	source_name VARCHAR(500), 
	entry_point_name VARCHAR(50), 
	user_id VARCHAR(256), 
	status VARCHAR(9), 
	start_time BIGINT, 
	end_time BIGINT, 
	source_version VARCHAR(50), 
	lifecycle_stage VARCHAR(20), 
	artifact_uri VARCHAR(200), 
	experiment_id INTEGER, deleted_time BIGINT, 
	CONSTRAINT run_pk PRIMARY KEY (run_uuid), 
	CONSTRAINT source_type CHECK (source_type IN ('NOTEBOOK', 'JOB', 'LOCAL', 'UNKNOWN', 'PROJECT')), 
	CONSTRAINT runs_lifecycle_stage CHECK (lifecycle_stage IN ('active', 'deleted')), 
	FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id), 
	CHECK (status IN ('SCHEDULED', 'FAILED', 'FINISHED', 'RUNNING', 'KILLED'))
);
INSERT INTO "runs" VALUES('cbbadfcfa53d465fa68d895ee34b8a48','tune 2027-01-08 13:08:03','UNKNOWN','','','unknown','FINISHED',1799413683745,1799413688788,'','active','file:///recorded/home/artifacts/images/cbbadfcfa53d465fa68d895ee34b8a48/artifacts',1,NULL);
INSERT INTO "runs" VALUES('8f4a9e2cd631415da5e7a23e3aff8bef','001 screen ran on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413683878,1799413687939,'','active','file:///recorded/home/artifacts/images/8f4a9e2cd631415da5e7a23e3aff8bef/artifacts',1,NULL);
INSERT INTO "runs" VALUES('cef20734ad2749cf9254366cb8f75460','train 2027-01-08 13:08:11','UNKNOWN','','','unknown','FINISHED',1799413691749,1799413706969,'','active','file:///recorded/home/artifacts/finetuned/cef20734ad2749cf9254366cb8f75460/artifacts',2,NULL);
INSERT INTO "runs" VALUES('e992579be5104c52a205022b3ee4ed5e','001 train ran on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413691784,1799413705599,'','active','file:///recorded/home/artifacts/finetuned/e992579be5104c52a205022b3ee4ed5e/artifacts',2,NULL);
INSERT INTO "runs" VALUES('5cbdabc3c2514f35872d804a818aec3e','tune 2027-01-08 13:08:29','UNKNOWN','','','unknown','FINISHED',1799413710012,1799413714710,'','active','file:///recorded/home/artifacts/table/5cbdabc3c2514f35872d804a818aec3e/artifacts',3,NULL);
INSERT INTO "runs" VALUES('f0cd5b40a4324382b05a2e7c269a2a64','001 screen base on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413710087,1799413714221,'','active','file:///recorded/home/artifacts/table/f0cd5b40a4324382b05a2e7c269a2a64/artifacts',3,NULL);
INSERT INTO "runs" VALUES('96bbee90d03d4819bb92903824f4dc45','002 screen ran on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413710107,1799413714289,'','active','file:///recorded/home/artifacts/table/96bbee90d03d4819bb92903824f4dc45/artifacts',3,NULL);
INSERT INTO "runs" VALUES('35f3662363d3473fa2e69d003e888610','003 screen base on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413714227,1799413714327,'','active','file:///recorded/home/artifacts/table/35f3662363d3473fa2e69d003e888610/artifacts',3,NULL);
INSERT INTO "runs" VALUES('c0e45a62390f4fd2a9b412d1e4429f55','004 screen ran on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413714294,1799413714407,'','active','file:///recorded/home/artifacts/table/c0e45a62390f4fd2a9b412d1e4429f55/artifacts',3,NULL);
INSERT INTO "runs" VALUES('c26e6f419ba244d8b9bbaf4dfdf451cb','train 2027-01-08 13:08:37','UNKNOWN','','','unknown','FINISHED',1799413717783,1799413745147,'','active','file:///recorded/home/artifacts/skeleton-detector/c26e6f419ba244d8b9bbaf4dfdf451cb/artifacts',4,NULL);
INSERT INTO "runs" VALUES('2b9b1e904bb44eaf98693817bce19d0a','001 train sta-lstm','UNKNOWN','','','unknown','FINISHED',1799413717846,1799413734055,'','active','file:///recorded/home/artifacts/skeleton-detector/2b9b1e904bb44eaf98693817bce19d0a/artifacts',4,NULL);
INSERT INTO "runs" VALUES('859cf31dc1d04900970b4c0fb2fdb272','002 refit sta-lstm','UNKNOWN','','','unknown','FINISHED',1799413734389,1799413743548,'','active','file:///recorded/home/artifacts/skeleton-detector/859cf31dc1d04900970b4c0fb2fdb272/artifacts',4,NULL);
INSERT INTO "runs" VALUES('23fd124bc1f44f5dbc6c7fca890cb25a','train 2027-01-08 13:09:08','UNKNOWN','','','unknown','FINISHED',1799413748996,1799413773808,'','active','file:///recorded/home/artifacts/video-detector/23fd124bc1f44f5dbc6c7fca890cb25a/artifacts',5,NULL);
INSERT INTO "runs" VALUES('1c792391f13949d08523748818432979','001 train sta-lstm on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413750368,1799413761548,'','active','file:///recorded/home/artifacts/video-detector/1c792391f13949d08523748818432979/artifacts',5,NULL);
INSERT INTO "runs" VALUES('2ae0b558a97d4fc0bbd7f3a5dfc0bdba','002 refit sta-lstm on test_resnet@96','UNKNOWN','','','unknown','FINISHED',1799413762417,1799413771399,'','active','file:///recorded/home/artifacts/video-detector/2ae0b558a97d4fc0bbd7f3a5dfc0bdba/artifacts',5,NULL);
INSERT INTO "runs" VALUES('d08bc8bd42f74690a5378649d4c3c235','tune 2027-01-08 13:09:41','UNKNOWN','','','unknown','KILLED',1799413781044,1799413785909,'','active','file:///recorded/home/artifacts/interrupted/d08bc8bd42f74690a5378649d4c3c235/artifacts',6,NULL);
INSERT INTO "runs" VALUES('7d29e8fea9d7447f92cb8109cc803158','001 screen sta-lstm','UNKNOWN','','','unknown','FINISHED',1799413781142,1799413785744,'','active','file:///recorded/home/artifacts/interrupted/7d29e8fea9d7447f92cb8109cc803158/artifacts',6,NULL);
INSERT INTO "runs" VALUES('fa7286c82d03428f8e55f765c7522706','002 screen amv-lstm','UNKNOWN','','','unknown','FINISHED',1799413781170,1799413785787,'','active','file:///recorded/home/artifacts/interrupted/fa7286c82d03428f8e55f765c7522706/artifacts',6,NULL);
INSERT INTO "runs" VALUES('b893fe003c3e447fbbe679a00f8d8da6','003 screen lstm','UNKNOWN','','','unknown','KILLED',1799413785752,1799413785903,'','active','file:///recorded/home/artifacts/interrupted/b893fe003c3e447fbbe679a00f8d8da6/artifacts',6,NULL);
CREATE TABLE scheduler_leases (
	lease_key VARCHAR(255) NOT NULL, 
	acquired_at BIGINT NOT NULL, 
	ttl_seconds INTEGER NOT NULL, 
	CONSTRAINT scheduler_leases_pk PRIMARY KEY (lease_key)
);
CREATE TABLE scorer_tags (
	scorer_id VARCHAR(36) NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT scorer_tag_pk PRIMARY KEY (scorer_id, "key"), 
	CONSTRAINT fk_scorer_tags_scorer_id FOREIGN KEY(scorer_id) REFERENCES scorers (scorer_id) ON DELETE CASCADE
);
CREATE TABLE scorer_versions (
	scorer_id VARCHAR(36) NOT NULL, 
	scorer_version INTEGER NOT NULL, 
	serialized_scorer TEXT NOT NULL, 
	creation_time BIGINT, 
	CONSTRAINT scorer_version_pk PRIMARY KEY (scorer_id, scorer_version), 
	CONSTRAINT fk_scorer_versions_scorer_id FOREIGN KEY(scorer_id) REFERENCES scorers (scorer_id) ON DELETE CASCADE
);
CREATE TABLE scorers (
	experiment_id INTEGER NOT NULL, 
	scorer_name VARCHAR(256) NOT NULL, 
	scorer_id VARCHAR(36) NOT NULL, 
	CONSTRAINT scorer_pk PRIMARY KEY (scorer_id), 
	CONSTRAINT fk_scorers_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE
);
CREATE TABLE "secrets" (
	secret_id VARCHAR(36) NOT NULL, 
	secret_name VARCHAR(255) NOT NULL, 
	encrypted_value BLOB NOT NULL, 
	wrapped_dek BLOB NOT NULL, 
	kek_version INTEGER NOT NULL, 
	masked_value VARCHAR(500) NOT NULL, 
	provider VARCHAR(64), 
	auth_config TEXT, 
	description TEXT, 
	created_by VARCHAR(255), 
	created_at BIGINT NOT NULL, 
	last_updated_by VARCHAR(255), 
	last_updated_at BIGINT NOT NULL, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT secrets_pk PRIMARY KEY (secret_id), 
	CONSTRAINT uq_secrets_workspace_secret_name UNIQUE (workspace, secret_name)
);
CREATE TABLE skill_aliases (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	organization VARCHAR(64) DEFAULT '' NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	alias VARCHAR(256) NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT skill_aliases_pk PRIMARY KEY (workspace, organization, name, alias), 
	CONSTRAINT skill_aliases_skill_fkey FOREIGN KEY(workspace, organization, name) REFERENCES skills (workspace, organization, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE skill_tags (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	organization VARCHAR(64) DEFAULT '' NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value TEXT, 
	CONSTRAINT skill_tags_pk PRIMARY KEY (workspace, organization, name, "key"), 
	CONSTRAINT skill_tags_skill_fkey FOREIGN KEY(workspace, organization, name) REFERENCES skills (workspace, organization, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE skill_version_tags (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	organization VARCHAR(64) DEFAULT '' NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	version INTEGER NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value TEXT, 
	CONSTRAINT skill_version_tags_pk PRIMARY KEY (workspace, organization, name, version, "key"), 
	CONSTRAINT skill_version_tags_version_fkey FOREIGN KEY(workspace, organization, name, version) REFERENCES skill_versions (workspace, organization, name, version) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE skill_versions (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	organization VARCHAR(64) DEFAULT '' NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	version INTEGER NOT NULL, 
	source_type VARCHAR(20), 
	source VARCHAR(2048), 
	ref VARCHAR(2048), 
	subpath VARCHAR(2048), 
	digest VARCHAR(64), 
	status VARCHAR(20) DEFAULT 'active' NOT NULL, 
	created_by VARCHAR(256), 
	last_updated_by VARCHAR(256), 
	created_at BIGINT NOT NULL, 
	last_updated_at BIGINT NOT NULL, 
	CONSTRAINT skill_versions_pk PRIMARY KEY (workspace, organization, name, version), 
	CONSTRAINT skill_versions_skill_fkey FOREIGN KEY(workspace, organization, name) REFERENCES skills (workspace, organization, name) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE skills (
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	organization VARCHAR(64) DEFAULT '' NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	description TEXT, 
	icons JSON, 
	search_text TEXT, 
	created_by VARCHAR(256), 
	last_updated_by VARCHAR(256), 
	created_at BIGINT NOT NULL, 
	last_updated_at BIGINT NOT NULL, 
	CONSTRAINT skills_pk PRIMARY KEY (workspace, organization, name)
);
CREATE TABLE span_metrics (
	trace_id VARCHAR(50) NOT NULL, 
	span_id VARCHAR(50) NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value FLOAT, 
	CONSTRAINT span_metrics_pk PRIMARY KEY (trace_id, span_id, "key"), 
	CONSTRAINT fk_span_metrics_span FOREIGN KEY(trace_id, span_id) REFERENCES spans (trace_id, span_id) ON DELETE CASCADE
);
CREATE TABLE "spans" (
	trace_id VARCHAR(50) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	span_id VARCHAR(50) NOT NULL, 
	parent_span_id VARCHAR(50), 
	name TEXT, 
	type VARCHAR(500), 
	status VARCHAR(50) NOT NULL, 
	start_time_unix_nano BIGINT NOT NULL, 
	end_time_unix_nano BIGINT, 
	duration_ns BIGINT GENERATED ALWAYS AS (end_time_unix_nano - start_time_unix_nano) STORED, 
	content TEXT NOT NULL, 
	input_cost FLOAT, 
	output_cost FLOAT, 
	total_cost FLOAT, 
	model_name VARCHAR(500), 
	model_provider VARCHAR(500), 
	CONSTRAINT spans_pk PRIMARY KEY (trace_id, span_id), 
	CONSTRAINT fk_spans_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id), 
	CONSTRAINT fk_spans_trace_id FOREIGN KEY(trace_id) REFERENCES trace_info (request_id) ON DELETE CASCADE
);
CREATE TABLE sql_assessment_daily_rollups (
	id INTEGER NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	rollup_day DATE NOT NULL, 
	metric_name VARCHAR(250) NOT NULL, 
	grouping_set VARCHAR(50) NOT NULL, 
	sample_count BIGINT NOT NULL, 
	sum_value FLOAT, 
	min_value FLOAT, 
	max_value FLOAT, 
	CONSTRAINT sql_assessment_daily_rollups_pk PRIMARY KEY (id)
);
CREATE TABLE sql_span_cost_daily_rollups (
	id INTEGER NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	rollup_day DATE NOT NULL, 
	metric_name VARCHAR(250) NOT NULL, 
	grouping_set VARCHAR(50) NOT NULL, 
	model_name VARCHAR(500), 
	model_provider VARCHAR(500), 
	sample_count BIGINT NOT NULL, 
	sum_value FLOAT, 
	min_value FLOAT, 
	max_value FLOAT, 
	CONSTRAINT sql_span_cost_daily_rollups_pk PRIMARY KEY (id)
);
CREATE TABLE sql_trace_metric_daily_rollups (
	id INTEGER NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	rollup_day DATE NOT NULL, 
	metric_name VARCHAR(250) NOT NULL, 
	grouping_set VARCHAR(50) NOT NULL, 
	trace_status VARCHAR(50), 
	sample_count BIGINT NOT NULL, 
	sum_value FLOAT, 
	min_value FLOAT, 
	max_value FLOAT, 
	p50_value FLOAT, 
	p90_value FLOAT, 
	p99_value FLOAT, 
	CONSTRAINT sql_trace_metric_daily_rollups_pk PRIMARY KEY (id)
);
CREATE TABLE sql_trace_rollup_rebuild_queue (
	experiment_id INTEGER NOT NULL, 
	rollup_day DATE NOT NULL, 
	rollup_family VARCHAR(50) NOT NULL, 
	CONSTRAINT sql_trace_rollup_rebuild_queue_pk PRIMARY KEY (experiment_id, rollup_day, rollup_family)
);
CREATE TABLE "tags" (
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(8000), 
	run_uuid VARCHAR(32) NOT NULL, 
	CONSTRAINT tag_pk PRIMARY KEY ("key", run_uuid), 
	FOREIGN KEY(run_uuid) REFERENCES runs (run_uuid)
);
INSERT INTO "tags" VALUES('ran_dist.format','1','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('ran_dist.key','55be9453d62571bb68c957760f15fced','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('data','/recorded/data/images','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('hardware','2 CPUs, 0 GPUs (cpu, float32)','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('demo','False','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('metric','balanced_accuracy','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('notes','','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('mlflow.runName','tune 2027-01-08 13:08:03','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('ran_dist.format','1','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "tags" VALUES('mlflow.parentRunId','cbbadfcfa53d465fa68d895ee34b8a48','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "tags" VALUES('mlflow.runName','001 screen ran on test_resnet@96','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "tags" VALUES('outcome','completed','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "tags" VALUES('winner','True','8f4a9e2cd631415da5e7a23e3aff8bef');
INSERT INTO "tags" VALUES('mlflow.note.content','[Compare the best 1 trials](#/compare-runs?runs=%5B%228f4a9e2cd631415da5e7a23e3aff8bef%22%5D&experiments=%5B%221%22%5D&workflowType=machine_learning)','cbbadfcfa53d465fa68d895ee34b8a48');
INSERT INTO "tags" VALUES('ran_dist.format','1','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('ran_dist.key','e12249244572faa182f0ab806249938d','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('data','/recorded/data/images','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('hardware','2 CPUs, 0 GPUs (cpu, float32)','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('demo','False','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('metric','balanced_accuracy','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('notes','','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('mlflow.runName','train 2027-01-08 13:08:11','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('ran_dist.format','1','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "tags" VALUES('mlflow.parentRunId','cef20734ad2749cf9254366cb8f75460','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "tags" VALUES('mlflow.runName','001 train ran on test_resnet@96','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "tags" VALUES('outcome','completed','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "tags" VALUES('winner','True','e992579be5104c52a205022b3ee4ed5e');
INSERT INTO "tags" VALUES('mlflow.note.content','[Compare the best 1 trials](#/compare-runs?runs=%5B%22e992579be5104c52a205022b3ee4ed5e%22%5D&experiments=%5B%222%22%5D&workflowType=machine_learning)','cef20734ad2749cf9254366cb8f75460');
INSERT INTO "tags" VALUES('ran_dist.format','1','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('ran_dist.key','12b3bad8fa560fb8c1e7b4b659153ad4','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('data','/recorded/data/images','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('hardware','2 CPUs, 0 GPUs (cpu, float32)','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('demo','False','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('metric','balanced_accuracy','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('notes','','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('mlflow.runName','tune 2027-01-08 13:08:29','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('ran_dist.format','1','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "tags" VALUES('mlflow.parentRunId','5cbdabc3c2514f35872d804a818aec3e','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "tags" VALUES('mlflow.runName','001 screen base on test_resnet@96','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "tags" VALUES('ran_dist.format','1','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "tags" VALUES('mlflow.parentRunId','5cbdabc3c2514f35872d804a818aec3e','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "tags" VALUES('mlflow.runName','002 screen ran on test_resnet@96','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "tags" VALUES('outcome','completed','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "tags" VALUES('ran_dist.format','1','35f3662363d3473fa2e69d003e888610');
INSERT INTO "tags" VALUES('mlflow.parentRunId','5cbdabc3c2514f35872d804a818aec3e','35f3662363d3473fa2e69d003e888610');
INSERT INTO "tags" VALUES('mlflow.runName','003 screen base on test_resnet@96','35f3662363d3473fa2e69d003e888610');
INSERT INTO "tags" VALUES('outcome','completed','96bbee90d03d4819bb92903824f4dc45');
INSERT INTO "tags" VALUES('ran_dist.format','1','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "tags" VALUES('mlflow.parentRunId','5cbdabc3c2514f35872d804a818aec3e','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "tags" VALUES('mlflow.runName','004 screen ran on test_resnet@96','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "tags" VALUES('outcome','completed','35f3662363d3473fa2e69d003e888610');
INSERT INTO "tags" VALUES('outcome','completed','c0e45a62390f4fd2a9b412d1e4429f55');
INSERT INTO "tags" VALUES('winner','True','f0cd5b40a4324382b05a2e7c269a2a64');
INSERT INTO "tags" VALUES('mlflow.note.content','[Compare the best 4 trials](#/compare-runs?runs=%5B%22f0cd5b40a4324382b05a2e7c269a2a64%22%2C+%22c0e45a62390f4fd2a9b412d1e4429f55%22%2C+%2235f3662363d3473fa2e69d003e888610%22%2C+%2296bbee90d03d4819bb92903824f4dc45%22%5D&experiments=%5B%223%22%5D&workflowType=machine_learning)','5cbdabc3c2514f35872d804a818aec3e');
INSERT INTO "tags" VALUES('ran_dist.format','1','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('ran_dist.key','93f4317e9c21a31097d0aee1a2e48005','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('data','/recorded/data/skeletons','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('hardware','2 CPUs, 0 GPUs (cpu, float32)','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('demo','False','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('metric','map','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('notes','','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('mlflow.runName','train 2027-01-08 13:08:37','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('ran_dist.format','1','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "tags" VALUES('mlflow.parentRunId','c26e6f419ba244d8b9bbaf4dfdf451cb','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "tags" VALUES('mlflow.runName','001 train sta-lstm','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "tags" VALUES('outcome','completed','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "tags" VALUES('ran_dist.format','1','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "tags" VALUES('mlflow.parentRunId','c26e6f419ba244d8b9bbaf4dfdf451cb','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "tags" VALUES('mlflow.runName','002 refit sta-lstm','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "tags" VALUES('outcome','completed','859cf31dc1d04900970b4c0fb2fdb272');
INSERT INTO "tags" VALUES('winner','True','2b9b1e904bb44eaf98693817bce19d0a');
INSERT INTO "tags" VALUES('mlflow.note.content','[Compare the best 1 trials](#/compare-runs?runs=%5B%222b9b1e904bb44eaf98693817bce19d0a%22%5D&experiments=%5B%224%22%5D&workflowType=machine_learning)','c26e6f419ba244d8b9bbaf4dfdf451cb');
INSERT INTO "tags" VALUES('ran_dist.format','1','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('ran_dist.key','5736b93117859a4f7ea5fb8d657bd8c3','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('data','/recorded/data/video','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('hardware','2 CPUs, 0 GPUs (cpu, float32)','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('demo','False','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('metric','map','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('notes','','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('mlflow.runName','train 2027-01-08 13:09:08','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('ran_dist.format','1','1c792391f13949d08523748818432979');
INSERT INTO "tags" VALUES('mlflow.parentRunId','23fd124bc1f44f5dbc6c7fca890cb25a','1c792391f13949d08523748818432979');
INSERT INTO "tags" VALUES('mlflow.runName','001 train sta-lstm on test_resnet@96','1c792391f13949d08523748818432979');
INSERT INTO "tags" VALUES('outcome','completed','1c792391f13949d08523748818432979');
INSERT INTO "tags" VALUES('ran_dist.format','1','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "tags" VALUES('mlflow.parentRunId','23fd124bc1f44f5dbc6c7fca890cb25a','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "tags" VALUES('mlflow.runName','002 refit sta-lstm on test_resnet@96','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "tags" VALUES('outcome','completed','2ae0b558a97d4fc0bbd7f3a5dfc0bdba');
INSERT INTO "tags" VALUES('winner','True','1c792391f13949d08523748818432979');
INSERT INTO "tags" VALUES('mlflow.note.content','[Compare the best 1 trials](#/compare-runs?runs=%5B%221c792391f13949d08523748818432979%22%5D&experiments=%5B%225%22%5D&workflowType=machine_learning)','23fd124bc1f44f5dbc6c7fca890cb25a');
INSERT INTO "tags" VALUES('ran_dist.format','1','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('ran_dist.key','bb74678f0ffa34888943e3d5ebe6f8b0','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('data','/recorded/data/interrupted','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('hardware','2 CPUs, 0 GPUs (cpu, float32)','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('demo','False','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('metric','balanced_accuracy','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('notes','The files name no subjects, so they are split one by one. If people recur, the score is too high for new ones: put each file''s subject in its name, as in s01_take2.','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('mlflow.runName','tune 2027-01-08 13:09:41','d08bc8bd42f74690a5378649d4c3c235');
INSERT INTO "tags" VALUES('ran_dist.format','1','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "tags" VALUES('mlflow.parentRunId','d08bc8bd42f74690a5378649d4c3c235','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "tags" VALUES('mlflow.runName','001 screen sta-lstm','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "tags" VALUES('ran_dist.format','1','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "tags" VALUES('mlflow.parentRunId','d08bc8bd42f74690a5378649d4c3c235','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "tags" VALUES('mlflow.runName','002 screen amv-lstm','fa7286c82d03428f8e55f765c7522706');
INSERT INTO "tags" VALUES('outcome','completed','7d29e8fea9d7447f92cb8109cc803158');
INSERT INTO "tags" VALUES('ran_dist.format','1','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "tags" VALUES('mlflow.parentRunId','d08bc8bd42f74690a5378649d4c3c235','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "tags" VALUES('mlflow.runName','003 screen lstm','b893fe003c3e447fbbe679a00f8d8da6');
INSERT INTO "tags" VALUES('outcome','completed','fa7286c82d03428f8e55f765c7522706');
CREATE TABLE "trace_info" (
	request_id VARCHAR(50) NOT NULL, 
	experiment_id INTEGER NOT NULL, 
	timestamp_ms BIGINT NOT NULL, 
	execution_time_ms BIGINT, 
	status VARCHAR(50) NOT NULL, 
	client_request_id VARCHAR(50), 
	request_preview VARCHAR(1000), 
	response_preview VARCHAR(1000), 
	db_payload_generation INTEGER DEFAULT '0' NOT NULL, trace_name VARCHAR(4096), session_id VARCHAR(250), input_tokens BIGINT, output_tokens BIGINT, total_tokens BIGINT, cache_read_input_tokens BIGINT, cache_creation_input_tokens BIGINT, cache_creation_input_tokens_above_1hr BIGINT, input_cost FLOAT, output_cost FLOAT, total_cost FLOAT, 
	CONSTRAINT trace_info_pk PRIMARY KEY (request_id), 
	CONSTRAINT fk_trace_info_experiment_id FOREIGN KEY(experiment_id) REFERENCES experiments (experiment_id) ON DELETE CASCADE
);
CREATE TABLE trace_metrics (
	request_id VARCHAR(50) NOT NULL, 
	"key" VARCHAR(250) NOT NULL, 
	value FLOAT, 
	CONSTRAINT trace_metrics_pk PRIMARY KEY (request_id, "key"), 
	CONSTRAINT fk_trace_metrics_request_id FOREIGN KEY(request_id) REFERENCES trace_info (request_id) ON DELETE CASCADE
);
CREATE TABLE "trace_request_metadata" (
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(8000), 
	request_id VARCHAR(50) NOT NULL, 
	CONSTRAINT trace_request_metadata_pk PRIMARY KEY ("key", request_id), 
	CONSTRAINT fk_trace_request_metadata_request_id FOREIGN KEY(request_id) REFERENCES trace_info (request_id) ON DELETE CASCADE
);
CREATE TABLE "trace_tags" (
	"key" VARCHAR(250) NOT NULL, 
	value VARCHAR(8000), 
	request_id VARCHAR(50) NOT NULL, 
	CONSTRAINT trace_tag_pk PRIMARY KEY ("key", request_id), 
	CONSTRAINT fk_trace_tags_request_id FOREIGN KEY(request_id) REFERENCES trace_info (request_id) ON DELETE CASCADE
);
CREATE TABLE webhook_events (
	webhook_id VARCHAR(256) NOT NULL, 
	entity VARCHAR(50) NOT NULL, 
	action VARCHAR(50) NOT NULL, 
	CONSTRAINT webhook_event_pk PRIMARY KEY (webhook_id, entity, action), 
	FOREIGN KEY(webhook_id) REFERENCES webhooks (webhook_id) ON DELETE cascade
);
CREATE TABLE "webhooks" (
	webhook_id VARCHAR(256) NOT NULL, 
	name VARCHAR(256) NOT NULL, 
	description VARCHAR(1000), 
	url VARCHAR(500) NOT NULL, 
	status VARCHAR(20) DEFAULT 'ACTIVE' NOT NULL, 
	secret VARCHAR(1000), 
	creation_timestamp BIGINT, 
	last_updated_timestamp BIGINT, 
	deleted_timestamp BIGINT, 
	workspace VARCHAR(63) DEFAULT 'default' NOT NULL, 
	CONSTRAINT webhook_pk PRIMARY KEY (webhook_id)
);
CREATE TABLE workspaces (
	name VARCHAR(63) NOT NULL, 
	description TEXT, 
	default_artifact_root TEXT, trace_archival_location TEXT, trace_archival_retention VARCHAR(32), 
	CONSTRAINT workspaces_pk PRIMARY KEY (name)
);
INSERT INTO "workspaces" VALUES('default','Default workspace for legacy resources',NULL,NULL,NULL);
CREATE INDEX index_metrics_run_uuid ON metrics (run_uuid);
CREATE INDEX index_latest_metrics_run_uuid ON latest_metrics (run_uuid);
CREATE INDEX index_inputs_destination_type_destination_id_source_type ON inputs (destination_type, destination_id, source_type);
CREATE INDEX index_inputs_input_uuid ON inputs (input_uuid);
CREATE INDEX index_params_run_uuid ON params (run_uuid);
CREATE INDEX index_trace_tags_request_id ON trace_tags (request_id);
CREATE INDEX index_trace_request_metadata_request_id ON trace_request_metadata (request_id);
CREATE INDEX index_tags_run_uuid ON tags (run_uuid);
CREATE INDEX index_datasets_experiment_id_dataset_source_type ON datasets (experiment_id, dataset_source_type);
CREATE INDEX index_datasets_dataset_uuid ON datasets (dataset_uuid);
CREATE INDEX index_logged_model_metrics_model_id ON logged_model_metrics (model_id);
CREATE INDEX index_entity_associations_association_id ON entity_associations (association_id);
CREATE INDEX index_entity_associations_reverse_lookup ON entity_associations (destination_type, destination_id, source_type, source_id);
CREATE INDEX idx_webhook_events_entity ON webhook_events (entity);
CREATE INDEX idx_webhook_events_action ON webhook_events (action);
CREATE INDEX idx_webhook_events_entity_action ON webhook_events (entity, action);
CREATE UNIQUE INDEX index_scorers_experiment_id_scorer_name ON scorers (experiment_id, scorer_name);
CREATE INDEX index_scorer_versions_scorer_id ON scorer_versions (scorer_id);
CREATE INDEX index_evaluation_dataset_tags_dataset_id ON evaluation_dataset_tags (dataset_id);
CREATE INDEX index_evaluation_dataset_records_dataset_id ON evaluation_dataset_records (dataset_id);
CREATE INDEX index_endpoint_model_mappings_endpoint_id ON endpoint_model_mappings (endpoint_id);
CREATE INDEX index_endpoint_model_mappings_model_definition_id ON endpoint_model_mappings (model_definition_id);
CREATE INDEX index_endpoint_tags_endpoint_id ON endpoint_tags (endpoint_id);
CREATE INDEX index_trace_metrics_request_id ON trace_metrics (request_id);
CREATE UNIQUE INDEX unique_endpoint_model_linkage_mapping ON endpoint_model_mappings (endpoint_id, model_definition_id, linkage_type);
CREATE INDEX index_span_metrics_trace_id_span_id ON span_metrics (trace_id, span_id);
CREATE INDEX index_evaluation_datasets_created_time ON evaluation_datasets (created_time);
CREATE INDEX index_evaluation_datasets_name ON evaluation_datasets (name);
CREATE INDEX idx_webhooks_name ON webhooks (name);
CREATE INDEX idx_webhooks_status ON webhooks (status);
CREATE TRIGGER prevent_secrets_aad_mutation
BEFORE UPDATE ON secrets
FOR EACH ROW
WHEN OLD.secret_id != NEW.secret_id OR OLD.secret_name != NEW.secret_name
BEGIN
    SELECT RAISE(ABORT, 'secret_id and secret_name are immutable (used as AAD in encryption)');
END;
CREATE INDEX index_model_definitions_provider ON model_definitions (provider);
CREATE INDEX index_model_definitions_secret_id ON model_definitions (secret_id);
CREATE INDEX index_jobs_name_status_creation_time ON jobs (job_name, workspace, status, creation_time);
CREATE INDEX idx_experiments_workspace ON experiments (workspace);
CREATE INDEX idx_registered_models_workspace ON registered_models (workspace);
CREATE INDEX idx_experiments_workspace_creation_time ON experiments (workspace, creation_time);
CREATE INDEX idx_evaluation_datasets_workspace ON evaluation_datasets (workspace);
CREATE INDEX idx_webhooks_workspace ON webhooks (workspace);
CREATE INDEX idx_secrets_workspace ON secrets (workspace);
CREATE INDEX idx_endpoints_workspace ON endpoints (workspace);
CREATE INDEX idx_model_definitions_workspace ON model_definitions (workspace);
CREATE INDEX idx_budget_policies_workspace ON budget_policies (workspace);
CREATE INDEX index_issues_experiment_id ON issues (experiment_id);
CREATE INDEX index_issues_source_run_id ON issues (source_run_id);
CREATE INDEX index_issues_status ON issues (status);
CREATE INDEX index_metrics_run_uuid_key_step ON metrics (run_uuid, "key", step);
CREATE INDEX idx_guardrails_workspace ON guardrails (workspace);
CREATE INDEX idx_guardrails_scorer ON guardrails (scorer_id, scorer_version);
CREATE INDEX idx_guardrail_configs_endpoint_id ON guardrail_configs (endpoint_id);
CREATE INDEX idx_guardrail_configs_guardrail_id ON guardrail_configs (guardrail_id);
CREATE INDEX idx_model_version_tags_workspace_name_version ON model_version_tags (workspace, name, version);
CREATE INDEX idx_registered_model_tags_workspace_name ON registered_model_tags (workspace, name);
CREATE INDEX index_label_schemas_experiment_id ON label_schemas (experiment_id);
CREATE INDEX index_review_queues_experiment_id ON review_queues (experiment_id);
CREATE INDEX index_review_queue_users_user_id ON review_queue_users (user_id);
CREATE INDEX index_review_queue_items_queue_id_status ON review_queue_items (queue_id, status);
CREATE INDEX index_review_queue_items_item_id ON review_queue_items (item_id);
CREATE INDEX index_review_queue_label_schemas_schema_id ON review_queue_label_schemas (schema_id);
CREATE INDEX idx_mcp_server_versions_latest ON mcp_server_versions (workspace, name, status, version_major DESC, version_minor DESC, version_patch DESC);
CREATE INDEX ix_mcp_access_endpoints_server_name ON mcp_access_endpoints (workspace, server_name);
CREATE INDEX ix_mcp_access_endpoints_version ON mcp_access_endpoints (workspace, server_name, server_version);
CREATE INDEX ix_mcp_access_endpoints_alias ON mcp_access_endpoints (workspace, server_name, server_alias);
CREATE INDEX idx_budget_policies_target_value ON budget_policies (target_value);
CREATE INDEX index_trace_info_experiment_id_timestamp_ms ON trace_info (experiment_id, timestamp_ms);
CREATE INDEX index_trace_info_timestamp_ms_request_id ON trace_info (timestamp_ms, request_id);
CREATE INDEX index_assessments_last_updated_timestamp ON assessments (last_updated_timestamp);
CREATE INDEX index_assessments_trace_id_created_timestamp ON assessments (trace_id, created_timestamp);
CREATE INDEX index_assessments_assessment_type ON assessments (assessment_type);
CREATE INDEX index_assessments_run_id_created_timestamp ON assessments (run_id, created_timestamp);
CREATE INDEX index_spans_experiment_id_type_status ON spans (experiment_id, type, status);
CREATE INDEX index_spans_experiment_id_status_type ON spans (experiment_id, status, type);
CREATE INDEX index_spans_experiment_id_start_time ON spans (experiment_id, start_time_unix_nano);
CREATE INDEX index_spans_experiment_id_duration ON spans (experiment_id, duration_ns);
CREATE INDEX index_trace_info_experiment_id_session_id ON trace_info (experiment_id, session_id);
CREATE INDEX idx_trace_rollups_lookup ON sql_trace_metric_daily_rollups (experiment_id, rollup_day, metric_name, grouping_set, trace_status);
CREATE INDEX idx_span_cost_rollups_lookup ON sql_span_cost_daily_rollups (experiment_id, rollup_day, metric_name, grouping_set, model_name, model_provider);
CREATE INDEX idx_assessment_rollups_lookup ON sql_assessment_daily_rollups (experiment_id, rollup_day, metric_name, grouping_set);
CREATE INDEX idx_spans_cost_trace_time_cover ON spans (trace_id, start_time_unix_nano);
CREATE INDEX idx_spans_cost_exp_time_cover ON spans (experiment_id, start_time_unix_nano);
CREATE INDEX idx_assessments_exp_trace_ts ON assessments (experiment_id, trace_timestamp_ms);
CREATE INDEX idx_assessments_exp_trace_ts_name ON assessments (experiment_id, trace_timestamp_ms, name);
CREATE INDEX idx_assessments_exp_name_valid ON assessments (experiment_id, name, valid);
CREATE INDEX index_job_locks_job_id ON job_locks (job_id);
CREATE INDEX index_jobs_status_lease_expires_at ON jobs (status, lease_expires_at);
CREATE INDEX ix_skill_versions_latest_lookup ON skill_versions (workspace, organization, name, status, version);
CREATE INDEX ix_skill_versions_digest ON skill_versions (workspace, organization, name, digest);
CREATE INDEX index_issues_experiment_last_seen ON issues (experiment_id, last_seen_timestamp);
CREATE INDEX index_issues_experiment_updated ON issues (experiment_id, last_updated_timestamp);
CREATE INDEX index_issue_categories_hash ON issue_categories (category_hash);
COMMIT;
