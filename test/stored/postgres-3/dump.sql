--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: steward; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA steward;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: jobs; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.jobs (
    id text NOT NULL,
    "goalPrefix" text NOT NULL,
    checkout text NOT NULL,
    branch text NOT NULL,
    worktree text NOT NULL,
    "remoteUrl" text,
    head text,
    "isSetUp" integer NOT NULL,
    sessions text NOT NULL,
    step text NOT NULL
);


--
-- Name: machines; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.machines (
    "forgeKey" text NOT NULL,
    machine text NOT NULL,
    host text NOT NULL,
    directory text NOT NULL,
    name text NOT NULL,
    login text NOT NULL,
    paused boolean NOT NULL,
    problem text,
    "joinedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "presentSince" timestamp with time zone DEFAULT now() NOT NULL,
    "seenAt" timestamp with time zone DEFAULT now() NOT NULL,
    "cannotScan" boolean DEFAULT false NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.migrations (
    migration_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL
);


--
-- Name: steps; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.steps (
    sequence bigint NOT NULL,
    id character varying(255) NOT NULL,
    queue_name character varying(255) NOT NULL,
    element text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_failure text,
    acquired_at timestamp without time zone,
    acquired_by uuid,
    created_at timestamp without time zone NOT NULL,
    updated_at timestamp without time zone NOT NULL,
    state character varying(10) NOT NULL,
    visible_at timestamp without time zone NOT NULL
);


--
-- Name: steps_migrations; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.steps_migrations (
    migration_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL
);


--
-- Name: steps_sequence_seq; Type: SEQUENCE; Schema: steward; Owner: -
--

CREATE SEQUENCE steward.steps_sequence_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: steps_sequence_seq; Type: SEQUENCE OWNED BY; Schema: steward; Owner: -
--

ALTER SEQUENCE steward.steps_sequence_seq OWNED BY steward.steps.sequence;


--
-- Name: tasks; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.tasks (
    id text NOT NULL,
    "forgeKey" text NOT NULL,
    uuid text NOT NULL,
    revision integer NOT NULL,
    machine text,
    lease integer NOT NULL,
    host text NOT NULL,
    directory text NOT NULL,
    repository text NOT NULL,
    issue integer NOT NULL,
    key text NOT NULL,
    "createdAt" double precision NOT NULL,
    "updatedAt" double precision NOT NULL,
    phase text NOT NULL,
    epoch integer NOT NULL,
    next text,
    block text,
    problem text,
    attempts integer NOT NULL,
    "wakeAt" double precision,
    "triageVersion" text,
    "lastCommentID" double precision NOT NULL,
    posts integer NOT NULL,
    "resultCommentID" double precision NOT NULL,
    rounds integer NOT NULL,
    replies integer NOT NULL,
    base text,
    pushed text,
    "toldOfBudget" integer NOT NULL,
    title text,
    pull text,
    outbox text NOT NULL,
    question text,
    round text NOT NULL,
    feedback text NOT NULL,
    summaries text NOT NULL,
    statement text,
    request text NOT NULL,
    dialogue text NOT NULL,
    "pullNumber" integer GENERATED ALWAYS AS ((((pull)::json ->> 'number'::text))::integer) STORED,
    "pullState" text GENERATED ALWAYS AS (((pull)::json ->> 'state'::text)) STORED
);


--
-- Name: steps sequence; Type: DEFAULT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps ALTER COLUMN sequence SET DEFAULT nextval('steward.steps_sequence_seq'::regclass);


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#8', 'd498fe72c35e456d9ca9ab0758801c7dr', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-8-4c5a7e28d83a', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-8-4c5a7e28d83a', '/tmp/steward-github-DjujZq/1006.git', 'c790bfc409c19ac470b41c7c04b71afb0d555ee8', 0, '["ses_d498fe72c35e456d9ca9ab0758801c7dr1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#1', '9553c1fb12f0408c8da1520d18d0a429r', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-1-9bf682f8a50b', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-1-9bf682f8a50b', '/tmp/steward-github-DjujZq/1006.git', 'e1ac1a790fce3f78518aa30ef206d699ca643f23', 0, '["ses_9553c1fb12f0408c8da1520d18d0a429r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":"e1ac1a790fce3f78518aa30ef206d699ca643f23"}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#9', '3cb2cc6a7bc841bfbc8c75ecb17b5857r', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-9-d840500e4a77', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-9-d840500e4a77', '/tmp/steward-github-DjujZq/1006.git', 'c790bfc409c19ac470b41c7c04b71afb0d555ee8', 0, '["ses_3cb2cc6a7bc841bfbc8c75ecb17b5857r1"]', '{"run":2,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#3', '2d52dda4417a4e82b4df6d2bae8dd52cr', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-3-fb0e366c5438', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-3-fb0e366c5438', '/tmp/steward-github-DjujZq/1006.git', 'b2106af89a183f009c1dd123484d1ccdca1f0e45', 0, '["ses_2d52dda4417a4e82b4df6d2bae8dd52cr1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":"b2106af89a183f009c1dd123484d1ccdca1f0e45"}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#5', '150ebb13554a4209a2a1f98600fb012cr', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-5-a75b8a96eb62', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-5-a75b8a96eb62', NULL, NULL, 0, '[]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#6', 'e2c94b0b87d94497bd1f678a4ac24f4br', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-6-1003f1a9ae20', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-6-1003f1a9ae20', '/tmp/steward-github-DjujZq/1006.git', 'c790bfc409c19ac470b41c7c04b71afb0d555ee8', 0, '["ses_e2c94b0b87d94497bd1f678a4ac24f4br1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#10', 'e479c839af0a436da92069ce9a3bed28r', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-10-c27ff8558ef4', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-10-c27ff8558ef4', '/tmp/steward-github-DjujZq/1006.git', 'c790bfc409c19ac470b41c7c04b71afb0d555ee8', 0, '["ses_e479c839af0a436da92069ce9a3bed28r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#7', '9dd68209faaf43a68de5158d5a4a215ar', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-7-4cfcfb19b074', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-7-4cfcfb19b074', '/tmp/steward-github-DjujZq/1006.git', 'c790bfc409c19ac470b41c7c04b71afb0d555ee8', 0, '["ses_9dd68209faaf43a68de5158d5a4a215ar1"]', '{"run":1,"merging":null,"conflicts":[],"reply":"maintainer wrote:\nBlue","commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#11', '154f01c701fc452996f74469cc3b697br', '/tmp/steward-WJGjfh/project-YDOBTg', 'automation/issue-11-f732bd7d4b3d', '/tmp/steward-WJGjfh/data/opencode-steward/worktrees/project-YDOBTg-79f8f54a6473/issue-11-f732bd7d4b3d', NULL, NULL, 0, '[]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');


--
-- Data for Name: machines; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.machines ("forgeKey", machine, host, directory, name, login, paused, problem, "joinedAt", "presentSince", "seenAt", "cannotScan") VALUES ('127.0.0.1/1006', 'f98e4caed1da3ea1', 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'vm', 'steward-bot', false, NULL, '2026-12-29 04:13:14.053744+00', '2026-12-29 04:13:14.053744+00', '2026-12-29 04:15:02.89407+00', false);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (1, '2026-12-29 04:13:13.539543+00', 'fleet');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (2, '2026-12-29 04:13:13.539543+00', 'scanners');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (3, '2026-12-29 04:13:13.539543+00', 'jobs');


--
-- Data for Name: steps; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (1, '127.0.0.1/1006#1:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#1","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:13:19.139768', '2026-12-29 04:13:19.204922', 'completed', '2026-12-29 04:13:19.139768');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (2, '127.0.0.1/1006#1:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#1","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:13:19.232644', '2026-12-29 04:13:20.85096', 'completed', '2026-12-29 04:13:19.232644');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (3, '127.0.0.1/1006#1:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#1","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:13:20.853475', '2026-12-29 04:13:20.994245', 'completed', '2026-12-29 04:13:20.853475');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (5, '127.0.0.1/1006#1:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#1","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:13:21.017571', '2026-12-29 04:13:22.042233', 'completed', '2026-12-29 04:13:21.017571');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (6, '127.0.0.1/1006#1:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#1","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:13:22.105772', '2026-12-29 04:13:28.667369', 'completed', '2026-12-29 04:13:22.105772');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (14, '127.0.0.1/1006#3:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:13:40.584024', '2026-12-29 04:13:41.62233', 'completed', '2026-12-29 04:13:40.584024');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (8, '127.0.0.1/1006#1:9', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#1","revision":9}', 1, NULL, NULL, NULL, '2026-12-29 04:13:31.988741', '2026-12-29 04:13:35.457334', 'completed', '2026-12-29 04:13:31.988741');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (10, '127.0.0.1/1006#1:14', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#1","revision":14}', 1, NULL, NULL, NULL, '2026-12-29 04:13:35.484604', '2026-12-29 04:13:35.67157', 'completed', '2026-12-29 04:13:35.484604');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (11, '127.0.0.1/1006#3:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#3","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:13:39.494458', '2026-12-29 04:13:39.573837', 'completed', '2026-12-29 04:13:39.494458');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (12, '127.0.0.1/1006#3:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:13:39.591043', '2026-12-29 04:13:40.357412', 'completed', '2026-12-29 04:13:39.591043');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (13, '127.0.0.1/1006#3:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:13:40.371544', '2026-12-29 04:13:40.573958', 'completed', '2026-12-29 04:13:40.371544');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (15, '127.0.0.1/1006#3:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:13:41.678712', '2026-12-29 04:13:48.675418', 'completed', '2026-12-29 04:13:41.678712');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (17, '127.0.0.1/1006#3:9', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":9}', 1, NULL, NULL, NULL, '2026-12-29 04:13:51.761161', '2026-12-29 04:13:56.917114', 'completed', '2026-12-29 04:13:51.761161');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (19, '127.0.0.1/1006#3:14', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":14}', 1, NULL, NULL, NULL, '2026-12-29 04:13:56.919563', '2026-12-29 04:13:57.209502', 'completed', '2026-12-29 04:13:56.919563');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (21, '127.0.0.1/1006#3:16', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":16}', 1, NULL, NULL, NULL, '2026-12-29 04:13:58.994919', '2026-12-29 04:13:59.110675', 'completed', '2026-12-29 04:13:58.994919');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (22, '127.0.0.1/1006#3:18', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#3","revision":18}', 1, NULL, NULL, NULL, '2026-12-29 04:13:59.583544', '2026-12-29 04:14:00.239813', 'completed', '2026-12-29 04:13:59.583544');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (23, '127.0.0.1/1006#5:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#5","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:14:05.845636', '2026-12-29 04:14:05.88986', 'completed', '2026-12-29 04:14:05.845636');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (24, '127.0.0.1/1006#5:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#5","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:14:05.8962', '2026-12-29 04:14:06.725288', 'completed', '2026-12-29 04:14:05.8962');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (25, '127.0.0.1/1006#5:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#5","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:14:06.724728', '2026-12-29 04:14:06.896498', 'completed', '2026-12-29 04:14:06.724728');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (27, '127.0.0.1/1006#6:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#6","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:14:10.88755', '2026-12-29 04:14:10.947814', 'completed', '2026-12-29 04:14:10.88755');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (28, '127.0.0.1/1006#6:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#6","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:14:10.953346', '2026-12-29 04:14:11.848843', 'completed', '2026-12-29 04:14:10.953346');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (29, '127.0.0.1/1006#6:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#6","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:14:11.884293', '2026-12-29 04:14:12.456773', 'completed', '2026-12-29 04:14:11.884293');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (30, '127.0.0.1/1006#6:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#6","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:14:12.456235', '2026-12-29 04:14:13.866566', 'completed', '2026-12-29 04:14:12.456235');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (32, '127.0.0.1/1006#6:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#6","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:14:13.924145', '2026-12-29 04:14:19.00688', 'completed', '2026-12-29 04:14:13.924145');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (34, '127.0.0.1/1006#6:9', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#6","revision":9}', 1, NULL, NULL, NULL, '2026-12-29 04:14:21.422762', '2026-12-29 04:14:22.08934', 'completed', '2026-12-29 04:14:21.422762');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (36, '127.0.0.1/1006#6:10', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#6","revision":10}', 1, NULL, NULL, NULL, '2026-12-29 04:14:22.103864', '2026-12-29 04:14:22.35362', 'completed', '2026-12-29 04:14:22.103864');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (37, '127.0.0.1/1006#7:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#7","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:14:26.644713', '2026-12-29 04:14:26.702977', 'completed', '2026-12-29 04:14:26.644713');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (38, '127.0.0.1/1006#7:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#7","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:14:26.709617', '2026-12-29 04:14:27.142975', 'completed', '2026-12-29 04:14:26.709617');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (39, '127.0.0.1/1006#7:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#7","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:14:27.151948', '2026-12-29 04:14:27.37126', 'completed', '2026-12-29 04:14:27.151948');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (40, '127.0.0.1/1006#7:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#7","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:14:27.379976', '2026-12-29 04:14:28.190795', 'completed', '2026-12-29 04:14:27.379976');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (42, '127.0.0.1/1006#7:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#7","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:14:28.222665', '2026-12-29 04:14:32.671582', 'completed', '2026-12-29 04:14:28.222665');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (44, '127.0.0.1/1006#7:9', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#7","revision":9}', 1, NULL, NULL, NULL, '2026-12-29 04:14:33.493571', '2026-12-29 04:14:33.865303', 'completed', '2026-12-29 04:14:33.493571');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (45, '127.0.0.1/1006#8:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#8","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:14:36.997897', '2026-12-29 04:14:37.060631', 'completed', '2026-12-29 04:14:36.997897');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (46, '127.0.0.1/1006#8:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#8","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:14:37.160363', '2026-12-29 04:14:37.757251', 'completed', '2026-12-29 04:14:37.160363');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (48, '127.0.0.1/1006#8:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#8","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:14:37.79993', '2026-12-29 04:14:37.991576', 'completed', '2026-12-29 04:14:37.79993');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (57, '127.0.0.1/1006#9:9', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":9}', 1, NULL, NULL, NULL, '2026-12-29 04:14:54.327834', '2026-12-29 04:14:54.531603', 'completed', '2026-12-29 04:14:54.327834');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (62, '127.0.0.1/1006#10:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#10","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:14:58.023589', '2026-12-29 04:14:58.450746', 'completed', '2026-12-29 04:14:58.023589');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (63, '127.0.0.1/1006#10:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#10","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:14:58.519561', '2026-12-29 04:14:58.779162', 'completed', '2026-12-29 04:14:58.519561');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (64, '127.0.0.1/1006#10:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#10","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:14:58.868299', '2026-12-29 04:14:59.467873', 'completed', '2026-12-29 04:14:58.868299');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (65, '127.0.0.1/1006#10:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#10","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:14:59.555596', '2026-12-29 04:15:04.517719', 'completed', '2026-12-29 04:14:59.555596');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (49, '127.0.0.1/1006#8:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#8","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:14:38.043545', '2026-12-29 04:14:39.095232', 'completed', '2026-12-29 04:14:38.043545');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (51, '127.0.0.1/1006#9:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#9","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:14:47.54453', '2026-12-29 04:14:47.599882', 'completed', '2026-12-29 04:14:47.54453');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (50, '127.0.0.1/1006#8:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#8","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:14:39.163323', '2026-12-29 04:14:44.289029', 'completed', '2026-12-29 04:14:39.163323');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (52, '127.0.0.1/1006#9:1', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":1}', 1, NULL, NULL, NULL, '2026-12-29 04:14:47.738795', '2026-12-29 04:14:48.144927', 'completed', '2026-12-29 04:14:47.738795');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (54, '127.0.0.1/1006#9:2', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":2}', 1, NULL, NULL, NULL, '2026-12-29 04:14:48.216639', '2026-12-29 04:14:48.302092', 'completed', '2026-12-29 04:14:48.216639');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (55, '127.0.0.1/1006#9:3', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":3}', 1, NULL, NULL, NULL, '2026-12-29 04:14:48.394894', '2026-12-29 04:14:49.225752', 'completed', '2026-12-29 04:14:48.394894');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (56, '127.0.0.1/1006#9:5', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":5}', 1, NULL, NULL, NULL, '2026-12-29 04:14:49.291556', '2026-12-29 04:14:53.798398', 'completed', '2026-12-29 04:14:49.291556');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (58, '127.0.0.1/1006#9:11', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":11}', 1, NULL, NULL, NULL, '2026-12-29 04:14:55.494475', '2026-12-29 04:14:55.772044', 'completed', '2026-12-29 04:14:55.494475');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (60, '127.0.0.1/1006#9:12', '23df21a66064400a296644ed2f91cbac70967eed3a57808631444ec5679152b2', '{"taskID":"127.0.0.1/1006#9","revision":12}', 1, NULL, NULL, NULL, '2026-12-29 04:14:55.926811', '2026-12-29 04:14:56.142804', 'completed', '2026-12-29 04:14:55.926811');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (61, '127.0.0.1/1006#10:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#10","revision":0}', 1, NULL, NULL, NULL, '2026-12-29 04:14:57.865296', '2026-12-29 04:14:57.936336', 'completed', '2026-12-29 04:14:57.865296');


--
-- Data for Name: steps_migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (1, '2026-12-29 04:13:13.762317+00', 'create_table');
INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (2, '2026-12-29 04:13:13.762317+00', 'upgrade_schema');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#1', '127.0.0.1/1006', '9553c1fb-12f0-408c-8da1-520d18d0a429', 17, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 1, 'example/project-1#1', 1798517594221, 1798517617077, 'idle', 6, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1010, 2, 1010, 1, 0, 'main', 'e1ac1a790fce3f78518aa30ef206d699ca643f23', 0, '"Do the thing"', '{"number":2,"url":"http://127.0.0.1:45555/example/project-1/pull/2","state":"open","head":"e1ac1a790fce3f78518aa30ef206d699ca643f23","headSince":1798517615308,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"repairs":0,"repairedHead":null,"conflictedHead":null,"unmergeableHead":null,"mergeBlocker":"not-approved"}', '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":1,"grants":[]}', '[]', '[{"commit":"e1ac1a790fce3f78518aa30ef206d699ca643f23","text":"Wrote open.txt."}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#5', '127.0.0.1/1006', '150ebb13-554a-4209-a2a1-f98600fb012c', 4, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 5, 'example/project-1#5', 1798517641016, 1798517648136, 'asking', 1, NULL, NULL, NULL, 0, NULL, NULL, 1016, 1, 0, 1, 0, NULL, NULL, 0, NULL, NULL, '[]', '{"topic":"triage","text":"Which 目标 🎯?","postID":"150ebb13-1","commentID":1016,"permission":null}', '{"number":1,"kind":"issue","input":"","output":"","thread":5,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot something unclear","prose":"Something to do\n@opencodebot something unclear","byStranger":false}', '[{"from":null,"text":"Which 目标 🎯?","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#6', '127.0.0.1/1006', 'e2c94b0b-87d9-4497-bd1f-678a4ac24f4b', 12, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 6, 'example/project-1#6', 1798517648461, 1798517662960, 'asking', 6, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1019, 2, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', '{"topic":"permission","text":"I need permission for `publish` on:\n\n```\nAGENTS.md\n```","postID":"e2c94b0b-2","commentID":1019,"permission":{"id":"p2","action":"publish","resources":["AGENTS.md"]}}', '{"number":1,"kind":"issue","input":"","output":"","thread":6,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot this needs a permission","prose":"Something to do\n@opencodebot this needs a permission","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#3', '127.0.0.1/1006', '2d52dda4-417a-4e82-b4df-6d2bae8dd52c', 19, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 3, 'example/project-1#3', 1798517616545, 1798517640212, 'closed', 10, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1014, 2, 1014, 1, 0, 'main', 'b2106af89a183f009c1dd123484d1ccdca1f0e45', 0, '"Do the thing"', '{"number":4,"url":"http://127.0.0.1:45555/example/project-1/pull/4","state":"merged","head":"b2106af89a183f009c1dd123484d1ccdca1f0e45","headSince":1798517636868,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"repairs":0,"repairedHead":null,"conflictedHead":null,"unmergeableHead":null,"mergeBlocker":null}', '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":3,"grants":[]}', '[]', '[{"commit":"b2106af89a183f009c1dd123484d1ccdca1f0e45","text":"Wrote closed.txt."}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#8', '127.0.0.1/1006', 'd498fe72-c35e-456d-9ca9-ab0758801c7d', 10, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 8, 'example/project-1#8', 1798517674540, 1798517685603, 'sleeping', 5, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1024, 1, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":8,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#9', '127.0.0.1/1006', '3cb2cc6a-7bc8-41bf-bc8c-75ecb17b5857', 14, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 9, 'example/project-1#9', 1798517685830, 1798517696466, 'blocked', 7, 'preparing', 'stopped', '"I have stopped. The work so far is kept, and nothing more is published."', 0, NULL, '7cd23e8234f1', 1029, 3, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":9,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Shall I stop?","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#10', '127.0.0.1/1006', 'e479c839-af0a-436d-a920-69ce9a3bed28', 9, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 10, 'example/project-1#10', 1798517696626, 1798517705075, 'working', 4, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1032, 1, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":10,"grants":[]}', '[{"text":"maintainer wrote:\nFeedback for the next round, with ''quotes'' and a \\","thread":10}]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":"maintainer","text":"Feedback for the next round, with ''quotes'' and a \\","prose":"Feedback for the next round, with ''quotes'' and a \\"}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#7', '127.0.0.1/1006', '9dd68209-faaf-43a6-8de5-158d5a4a215a', 12, 'f98e4caed1da3ea1', 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 7, 'example/project-1#7', 1798517663142, 1798517705958, 'queued', 6, 'resuming', NULL, NULL, 0, NULL, '7cd23e8234f1', 1033, 2, 0, 1, 1, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":7,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Which colour?","prose":""},{"from":"maintainer","text":"Blue","prose":"Blue"}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#11', '127.0.0.1/1006', '154f01c7-01fc-4529-96f7-4469cc3b697b', 0, NULL, 0, 'opencode2', '/tmp/steward-WJGjfh/project-YDOBTg', 'example/project-1', 11, 'example/project-1#11', 1798517707003, 1798517707003, 'triage', 0, NULL, NULL, NULL, 0, NULL, NULL, 0, 0, 0, 1, 0, NULL, NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":11,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[]');


--
-- Name: steps_sequence_seq; Type: SEQUENCE SET; Schema: steward; Owner: -
--

SELECT pg_catalog.setval('steward.steps_sequence_seq', 65, true);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: machines machines_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY ("forgeKey", machine, host, directory);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (migration_id);


--
-- Name: steps_migrations steps_migrations_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps_migrations
    ADD CONSTRAINT steps_migrations_pkey PRIMARY KEY (migration_id);


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (sequence);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


--
-- Name: idx_steps_id; Type: INDEX; Schema: steward; Owner: -
--

CREATE UNIQUE INDEX idx_steps_id ON steward.steps USING btree (id, queue_name);


--
-- Name: idx_steps_take; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX idx_steps_take ON steward.steps USING btree (queue_name, visible_at) WHERE ((state)::text = 'pending'::text);


--
-- Name: idx_steps_update; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX idx_steps_update ON steward.steps USING btree (sequence, acquired_by);


--
-- Name: tasksByIssue; Type: INDEX; Schema: steward; Owner: -
--

CREATE UNIQUE INDEX "tasksByIssue" ON steward.tasks USING btree ("forgeKey", issue);


--
-- Name: tasksByPull; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX "tasksByPull" ON steward.tasks USING btree ("forgeKey", "pullNumber");


--
-- Name: tasksBySeat; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX "tasksBySeat" ON steward.tasks USING btree (machine, host, directory, phase);


--
-- PostgreSQL database dump complete
--


