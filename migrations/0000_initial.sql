CREATE TABLE `api_tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`account_id` integer NOT NULL,
	`name` text NOT NULL,
	`scopes` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_tokens_hash_unique` ON `api_tokens` (`hash`);--> statement-breakpoint
CREATE INDEX `api_tokens_by_owner` ON `api_tokens` (`account_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`account_id` integer NOT NULL,
	`login` text NOT NULL,
	`kind` text NOT NULL,
	`token_id` text,
	`action` text NOT NULL,
	`subject` text NOT NULL,
	`repository_id` integer,
	`before` text,
	`after` text
);
--> statement-breakpoint
CREATE INDEX `audit_log_by_repository` ON `audit_log` (`repository_id`,`id`);--> statement-breakpoint
CREATE TABLE `people` (
	`id` integer PRIMARY KEY NOT NULL,
	`login` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`hash` text PRIMARY KEY NOT NULL,
	`account_id` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_by_expiry` ON `sessions` (`expires_at`);--> statement-breakpoint
CREATE TABLE `write_permissions` (
	`account_id` integer NOT NULL,
	`repository_id` integer NOT NULL,
	`can_write` integer NOT NULL,
	`checked_at` integer NOT NULL,
	PRIMARY KEY(`account_id`, `repository_id`)
);
--> statement-breakpoint
CREATE TABLE `decision_totals` (
	`repository_id` integer NOT NULL,
	`period` text NOT NULL,
	`facet` text NOT NULL,
	`name` text NOT NULL,
	`kept` integer NOT NULL,
	`edited` integer NOT NULL,
	`dropped` integer NOT NULL,
	`dry` integer NOT NULL,
	`imported` integer NOT NULL,
	`noise` integer NOT NULL,
	`fixed` integer NOT NULL,
	`open` integer NOT NULL,
	`mended` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `facet`, `period`, `name`)
);
--> statement-breakpoint
CREATE TABLE `decisions` (
	`id` text PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`kind` text NOT NULL,
	`at` integer NOT NULL,
	`repository_id` integer NOT NULL,
	`pull_number` integer,
	`run_id` text,
	`skill` text,
	`authority` text NOT NULL,
	`actor_id` integer,
	`actor_login` text,
	`reason` text,
	`note` text,
	`edited_body` text,
	`is_dry` integer NOT NULL,
	`is_imported` integer NOT NULL,
	`finding_id` text,
	`turn` integer NOT NULL,
	`finding_number` integer,
	`gist` text NOT NULL,
	`title` text NOT NULL,
	`body` text NOT NULL,
	`path` text NOT NULL,
	`line` integer,
	`quote` text NOT NULL,
	`fingerprint` text,
	`severity` text NOT NULL,
	`category` text NOT NULL,
	`critical_path` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `decisions_by_finding` ON `decisions` (`finding_id`,`turn`);--> statement-breakpoint
CREATE INDEX `decisions_by_source` ON `decisions` (`repository_id`,`source`,`at`,`id`);--> statement-breakpoint
CREATE TABLE `post_attempts` (
	`run_id` text PRIMARY KEY NOT NULL,
	`choice` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `standings` (
	`finding_id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`path` text NOT NULL,
	`folder` text NOT NULL,
	`is_protected` integer NOT NULL,
	`standing` text,
	`decision_id` text,
	`decided_at` integer,
	`verdict_id` text,
	`verdict_at` integer,
	`bucket` text
);
--> statement-breakpoint
CREATE INDEX `standings_by_time` ON `standings` (`repository_id`,`standing`,`decided_at`);--> statement-breakpoint
CREATE INDEX `standings_by_path` ON `standings` (`repository_id`,`path`,`verdict_at`) WHERE verdict_at is not null;--> statement-breakpoint
CREATE INDEX `standings_by_folder` ON `standings` (`repository_id`,`folder`,`verdict_at`) WHERE verdict_at is not null;--> statement-breakpoint
CREATE TABLE `findings` (
	`id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`pull_number` integer NOT NULL,
	`number` integer NOT NULL,
	`status` text NOT NULL,
	`fingerprint` text NOT NULL,
	`path` text NOT NULL,
	`line` integer,
	`end_line` integer,
	`quote` text NOT NULL,
	`blob_sha` text,
	`severity` text NOT NULL,
	`category` text NOT NULL,
	`title` text NOT NULL,
	`body` text NOT NULL,
	`unedited_body` text,
	`suggestion` text,
	`confidence` real NOT NULL,
	`rationale` text NOT NULL,
	`rule` text,
	`critical_path` text,
	`reply_to` integer,
	`hidden_by` text,
	`hidden_reason` text,
	`hidden_ref` text,
	`run_id` text NOT NULL,
	`head_sha` text NOT NULL,
	`posted_at` integer,
	`comment_id` integer,
	`thread_id` integer,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `findings_by_number` ON `findings` (`repository_id`,`pull_number`,`number`);--> statement-breakpoint
CREATE INDEX `findings_by_repository` ON `findings` (`repository_id`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `findings_by_status` ON `findings` (`repository_id`,`status`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `findings_by_severity` ON `findings` (`repository_id`,`severity`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `findings_by_category` ON `findings` (`repository_id`,`category`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `findings_by_path` ON `findings` (`repository_id`,`path`,`status`);--> statement-breakpoint
CREATE INDEX `findings_by_thread` ON `findings` (`thread_id`);--> statement-breakpoint
CREATE TABLE `run_findings` (
	`run_id` text NOT NULL,
	`finding_id` text NOT NULL,
	`role` text NOT NULL,
	`raised` text,
	`hidden_by` text,
	`note` text,
	PRIMARY KEY(`run_id`, `finding_id`)
);
--> statement-breakpoint
CREATE TABLE `gate_checks` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`head_sha` text NOT NULL,
	`base_ref` text NOT NULL,
	`mode` text NOT NULL,
	`verdict` text NOT NULL,
	`check_run_id` integer,
	`is_shown` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `number`, `head_sha`)
);
--> statement-breakpoint
CREATE INDEX `gate_checks_by_head` ON `gate_checks` (`repository_id`,`head_sha`);--> statement-breakpoint
CREATE TABLE `gate_overrides` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`head_sha` text NOT NULL,
	`base_ref` text NOT NULL,
	`login` text NOT NULL,
	`reason` text NOT NULL,
	PRIMARY KEY(`repository_id`, `number`, `head_sha`, `base_ref`)
);
--> statement-breakpoint
CREATE TABLE `knowledge_revisions` (
	`repository_id` integer NOT NULL,
	`revision` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `revision`)
);
--> statement-breakpoint
CREATE TABLE `library_skills` (
	`name` text PRIMARY KEY NOT NULL,
	`folder` text NOT NULL,
	`chars` integer NOT NULL,
	`oversized` text NOT NULL,
	`description` text NOT NULL,
	`body` text NOT NULL,
	`reference_files` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `notes` (
	`repository_id` integer NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`repository_id`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `revisions` (
	`document` text NOT NULL,
	`revision` integer NOT NULL,
	`object_key` text,
	`author_id` integer,
	`author_login` text,
	`message` text NOT NULL,
	`saved_at` integer NOT NULL,
	PRIMARY KEY(`document`, `revision`)
);
--> statement-breakpoint
CREATE TABLE `rules` (
	`id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`text` text NOT NULL,
	`enabled` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `rules_by_repository` ON `rules` (`repository_id`,`position`);--> statement-breakpoint
CREATE TABLE `skill_selectors` (
	`user_id` integer PRIMARY KEY NOT NULL,
	`selector` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `history_imports` (
	`repository_id` integer PRIMARY KEY NOT NULL,
	`status` text NOT NULL,
	`since` integer NOT NULL,
	`page` integer NOT NULL,
	`last_pull` integer NOT NULL,
	`pulls` integer NOT NULL,
	`threads` integer NOT NULL,
	`imported` integer NOT NULL,
	`resumes_at` integer,
	`error` text,
	`started_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `preference_lessons` (
	`finding_id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`pull_number` integer,
	`assessment` text,
	`finding` text,
	`outcome` text,
	`decided_at` integer,
	`learned` text,
	`learned_step` integer
);
--> statement-breakpoint
CREATE INDEX `preference_lessons_due` ON `preference_lessons` (`repository_id`,`decided_at`) WHERE outcome is not learned;--> statement-breakpoint
CREATE TABLE `preference_memories` (
	`repository_id` integer PRIMARY KEY NOT NULL,
	`version` integer DEFAULT 0 NOT NULL,
	`step` integer DEFAULT 0 NOT NULL,
	`audits_decided` integer DEFAULT 0 NOT NULL,
	`audits_kept` integer DEFAULT 0 NOT NULL,
	`is_hiding` integer DEFAULT false NOT NULL,
	`hidden` integer DEFAULT 0 NOT NULL,
	`packed` text
);
--> statement-breakpoint
CREATE TABLE `drafted_findings` (
	`finding_id` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `draftings` (
	`repository_id` integer PRIMARY KEY NOT NULL,
	`started_at` integer NOT NULL,
	`request_id` text NOT NULL,
	`is_waiting` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `learning_revisions` (
	`learning_id` integer NOT NULL,
	`revision` integer NOT NULL,
	`key` text,
	PRIMARY KEY(`learning_id`, `revision`)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `learning_revisions_key_unique` ON `learning_revisions` (`key`);--> statement-breakpoint
CREATE TABLE `learnings` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`level` text NOT NULL,
	`repository_id` integer NOT NULL,
	`origins` text NOT NULL,
	`source` text NOT NULL,
	`added` text,
	`evidence` text NOT NULL,
	`text` text NOT NULL,
	`scope` text,
	`kind` text NOT NULL,
	`state` text NOT NULL,
	`reason` text,
	`proposal` text,
	`confirmation` text,
	`stopped_at` integer,
	`expires_at` integer NOT NULL,
	`hits` integer DEFAULT 0 NOT NULL,
	`last_hit` text,
	`revision` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	`newest_pull` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `learnings_key_unique` ON `learnings` (`key`);--> statement-breakpoint
CREATE INDEX `learnings_in_force` ON `learnings` (`repository_id`,`state`,`expires_at`);--> statement-breakpoint
CREATE INDEX `learnings_by_repository` ON `learnings` (`repository_id`,`id`);--> statement-breakpoint
CREATE TABLE `merges` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`head_sha` text NOT NULL,
	`base_ref` text NOT NULL,
	`changed_files` integer NOT NULL,
	`findings` integer NOT NULL,
	`was_reviewed` integer NOT NULL,
	`gate` text,
	`at` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `number`)
);
--> statement-breakpoint
CREATE TABLE `outcome_totals` (
	`repository_id` integer NOT NULL,
	`day` text NOT NULL,
	`counts` text NOT NULL,
	PRIMARY KEY(`repository_id`, `day`)
);
--> statement-breakpoint
CREATE TABLE `outcomes` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`detail` text,
	`repository_id` integer NOT NULL,
	`pull_number` integer,
	`finding_id` text,
	`finding_number` integer,
	`fingerprint` text,
	`path` text NOT NULL,
	`line` integer,
	`severity` text,
	`category` text,
	`confidence` real,
	`summary` text NOT NULL,
	`is_dry` integer NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `outcomes_by_repository` ON `outcomes` (`repository_id`,`at`,`id`);--> statement-breakpoint
CREATE INDEX `outcomes_by_kind` ON `outcomes` (`repository_id`,`kind`,`at`,`id`);--> statement-breakpoint
CREATE INDEX `outcomes_by_pull` ON `outcomes` (`repository_id`,`pull_number`,`at`,`id`);--> statement-breakpoint
CREATE INDEX `outcomes_by_path` ON `outcomes` (`path`,`at`);--> statement-breakpoint
CREATE TABLE `baselines` (
	`run_id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`head_sha` text NOT NULL,
	`base_ref` text NOT NULL,
	`stage` text NOT NULL,
	`is_complete` integer NOT NULL,
	`digests` text NOT NULL,
	`unreadable` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `baselines_by_pull` ON `baselines` (`repository_id`,`number`,`created_at`);--> statement-breakpoint
CREATE TABLE `pull_requests` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`title` text NOT NULL,
	`author_id` integer NOT NULL,
	`author_login` text NOT NULL,
	`state` text NOT NULL,
	`head_sha` text NOT NULL,
	`base_ref` text NOT NULL,
	`opened_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `number`)
);
--> statement-breakpoint
CREATE INDEX `pull_requests_by_state` ON `pull_requests` (`state`,`updated_at`);--> statement-breakpoint
CREATE TABLE `failed_jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`queue` text NOT NULL,
	`message` text NOT NULL,
	`reason` text,
	`failed_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `failed_jobs_by_time` ON `failed_jobs` (`failed_at`,`id`);--> statement-breakpoint
CREATE TABLE `redeliveries` (
	`guid` text PRIMARY KEY NOT NULL,
	`attempts` integer NOT NULL,
	`asked_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `repositories` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`lower_name` text NOT NULL,
	`installation_id` integer NOT NULL,
	`is_private` integer NOT NULL,
	`removed_at` integer,
	`observed_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `repositories_by_name` ON `repositories` (`lower_name`);--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`verb` text NOT NULL,
	`cause` text NOT NULL,
	`asked_by` text,
	`status` text NOT NULL,
	`reason` text,
	`refused_by` text,
	`round` integer,
	`head_sha` text,
	`base_ref` text,
	`reviewed_since` text,
	`effort` text,
	`model` text,
	`skill` text,
	`skill_revision` integer,
	`given` text,
	`output` text,
	`usage` text,
	`cost_micros` integer DEFAULT 0 NOT NULL,
	`is_dry` integer DEFAULT false NOT NULL,
	`post_attempts` integer DEFAULT 0 NOT NULL,
	`url` text,
	`posted_by` text,
	`retried_as` text,
	`created_at` integer NOT NULL,
	`finished_at` integer
);
--> statement-breakpoint
CREATE INDEX `runs_by_pull` ON `runs` (`repository_id`,`number`,`created_at`);--> statement-breakpoint
CREATE INDEX `runs_by_repository` ON `runs` (`repository_id`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_repository_status` ON `runs` (`repository_id`,`status`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_time` ON `runs` (`created_at`,`id`);--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `repository_settings` (
	`repository_id` integer NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`repository_id`, `key`)
);
--> statement-breakpoint
CREATE TABLE `personal_keys` (
	`user_id` integer PRIMARY KEY NOT NULL,
	`sealed` text NOT NULL,
	`connected_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `dismissed_findings` (
	`finding_id` text NOT NULL,
	`repository_id` integer NOT NULL,
	`severity` text NOT NULL,
	`path` text NOT NULL,
	`gist` text NOT NULL,
	`at` integer NOT NULL,
	`outcome` text NOT NULL,
	`signature` text NOT NULL,
	`by` text NOT NULL,
	`note` text,
	PRIMARY KEY(`finding_id`, `outcome`)
);
--> statement-breakpoint
CREATE INDEX `dismissed_findings_by_time` ON `dismissed_findings` (`at`);--> statement-breakpoint
CREATE INDEX `dismissed_findings_by_signature` ON `dismissed_findings` (`signature`);--> statement-breakpoint
CREATE TABLE `promoted_findings` (
	`finding_id` text NOT NULL,
	`repository_id` integer NOT NULL,
	`severity` text NOT NULL,
	`path` text NOT NULL,
	`gist` text NOT NULL,
	`at` integer NOT NULL,
	`promotion_id` text NOT NULL,
	`outcome` text,
	PRIMARY KEY(`finding_id`, `promotion_id`)
);
--> statement-breakpoint
CREATE INDEX `promoted_findings_by_time` ON `promoted_findings` (`at`);--> statement-breakpoint
CREATE TABLE `promotions` (
	`id` text PRIMARY KEY NOT NULL,
	`rule` text NOT NULL,
	`source` text NOT NULL,
	`override_of` integer,
	`findings` integer NOT NULL,
	`repository_ids` text NOT NULL,
	`by` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `rule_drafts` (
	`signature` text NOT NULL,
	`repository_ids` text NOT NULL,
	`text` text,
	`reason` text,
	`failure` text,
	`claimed_at` integer,
	`drafted_at` integer,
	PRIMARY KEY(`signature`, `repository_ids`)
);
--> statement-breakpoint
CREATE TABLE `restores` (
	`slot` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`counts` text NOT NULL,
	`repository_ids` text NOT NULL,
	`done` integer NOT NULL,
	`started_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `reaction_polls` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`polled_at` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `number`)
);
--> statement-breakpoint
CREATE TABLE `reactions` (
	`repository_id` integer NOT NULL,
	`pull_number` integer NOT NULL,
	`id` integer NOT NULL,
	`comment_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`rating` text NOT NULL,
	`decision_id` text,
	PRIMARY KEY(`repository_id`, `pull_number`, `id`)
);
--> statement-breakpoint
CREATE TABLE `suppressions` (
	`finding_id` text PRIMARY KEY NOT NULL,
	`decision_id` text,
	`rater_id` integer,
	`login` text,
	`rejected_at` integer NOT NULL,
	`lifted_through` integer DEFAULT 0 NOT NULL
);
