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

INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#8', 'd29594523a27479fbe17e299611851ebr', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-8-4c5a7e28d83a', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-8-4c5a7e28d83a', '/tmp/steward-github-upG1i0/1006.git', '0902cc838622d0acd9d8f8358c7ffc6402d27beb', 0, '["ses_d29594523a27479fbe17e299611851ebr1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#1', 'a772561cd8b94eddb0200c5d6098ad6dr', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-1-9bf682f8a50b', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-1-9bf682f8a50b', '/tmp/steward-github-upG1i0/1006.git', '9b470dde0fb5d3f41f2dbce97dc560a11792c118', 0, '["ses_a772561cd8b94eddb0200c5d6098ad6dr1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":"9b470dde0fb5d3f41f2dbce97dc560a11792c118"}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#9', 'efeafa6dc8264fa6ae940bef35924c03r', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-9-d840500e4a77', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-9-d840500e4a77', '/tmp/steward-github-upG1i0/1006.git', '0902cc838622d0acd9d8f8358c7ffc6402d27beb', 0, '["ses_efeafa6dc8264fa6ae940bef35924c03r1"]', '{"run":2,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#3', 'b562dd8528c641e997ae72487a6a1b6ar', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-3-fb0e366c5438', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-3-fb0e366c5438', '/tmp/steward-github-upG1i0/1006.git', '9fc3a604899d734eb0251acef51a61a66fbe9969', 0, '["ses_b562dd8528c641e997ae72487a6a1b6ar1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":"9fc3a604899d734eb0251acef51a61a66fbe9969"}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#5', '0ed46f07ab08497b925510a90f755647r', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-5-a75b8a96eb62', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-5-a75b8a96eb62', NULL, NULL, 0, '[]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#6', '8922803af289427d95dbc5e4d585e873r', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-6-1003f1a9ae20', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-6-1003f1a9ae20', '/tmp/steward-github-upG1i0/1006.git', '0902cc838622d0acd9d8f8358c7ffc6402d27beb', 0, '["ses_8922803af289427d95dbc5e4d585e873r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#10', 'c3858c22c48743688bcec75c46ba8815r', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-10-c27ff8558ef4', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-10-c27ff8558ef4', '/tmp/steward-github-upG1i0/1006.git', '0902cc838622d0acd9d8f8358c7ffc6402d27beb', 0, '["ses_c3858c22c48743688bcec75c46ba8815r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#7', '598b4889daba48bea778cec08b8a5a2cr', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-7-4cfcfb19b074', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-7-4cfcfb19b074', '/tmp/steward-github-upG1i0/1006.git', '0902cc838622d0acd9d8f8358c7ffc6402d27beb', 0, '["ses_598b4889daba48bea778cec08b8a5a2cr1"]', '{"run":1,"merging":null,"conflicts":[],"reply":"maintainer wrote:\nBlue","commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#11', '6883d458d707447486da5a068d20bfd8r', '/tmp/steward-ivi1Xt/project-cCdTU2', 'automation/issue-11-f732bd7d4b3d', '/tmp/steward-ivi1Xt/data/opencode-steward/worktrees/project-cCdTU2-633d69f90bae/issue-11-f732bd7d4b3d', NULL, NULL, 0, '[]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');


--
-- Data for Name: machines; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.machines ("forgeKey", machine, host, directory, name, login, paused, problem, "joinedAt", "presentSince", "seenAt", "cannotScan") VALUES ('127.0.0.1/1006', 'b90434765563ca3c', 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'vm', 'steward-bot', false, NULL, '2026-12-27 12:07:01.44062+00', '2026-12-27 12:07:29.36323+00', '2026-12-27 12:08:15.549522+00', false);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (1, '2026-12-27 12:07:01.028118+00', 'fleet');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (2, '2026-12-27 12:07:01.028118+00', 'scanners');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (3, '2026-12-27 12:07:01.028118+00', 'jobs');


--
-- Data for Name: steps; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (1, '127.0.0.1/1006#1:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#1","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:07:06.482596', '2026-12-27 12:07:06.524097', 'completed', '2026-12-27 12:07:06.482596');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (2, '127.0.0.1/1006#1:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#1","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:07:06.536066', '2026-12-27 12:07:06.927252', 'completed', '2026-12-27 12:07:06.536066');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (3, '127.0.0.1/1006#1:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#1","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:07:06.931383', '2026-12-27 12:07:07.029567', 'completed', '2026-12-27 12:07:06.931383');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (4, '127.0.0.1/1006#1:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#1","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:07:07.034007', '2026-12-27 12:07:07.471057', 'completed', '2026-12-27 12:07:07.034007');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (5, '127.0.0.1/1006#1:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#1","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:07:07.484848', '2026-12-27 12:07:09.764118', 'completed', '2026-12-27 12:07:07.484848');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (14, '127.0.0.1/1006#3:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:07:16.858431', '2026-12-27 12:07:17.246234', 'completed', '2026-12-27 12:07:16.858431');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (7, '127.0.0.1/1006#1:9', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#1","revision":9}', 1, NULL, NULL, NULL, '2026-12-27 12:07:10.708322', '2026-12-27 12:07:11.882484', 'completed', '2026-12-27 12:07:10.708322');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (9, '127.0.0.1/1006#1:14', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#1","revision":14}', 1, NULL, NULL, NULL, '2026-12-27 12:07:11.893219', '2026-12-27 12:07:11.952262', 'completed', '2026-12-27 12:07:11.893219');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (10, '127.0.0.1/1006#3:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#3","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:07:16.532217', '2026-12-27 12:07:16.546879', 'completed', '2026-12-27 12:07:16.532217');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (11, '127.0.0.1/1006#3:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:07:16.554287', '2026-12-27 12:07:16.749982', 'completed', '2026-12-27 12:07:16.554287');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (12, '127.0.0.1/1006#3:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:07:16.753391', '2026-12-27 12:07:16.855211', 'completed', '2026-12-27 12:07:16.753391');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (15, '127.0.0.1/1006#3:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:07:17.254889', '2026-12-27 12:07:19.829569', 'completed', '2026-12-27 12:07:17.254889');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (22, '127.0.0.1/1006#5:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#5","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:07:29.45383', '2026-12-27 12:07:29.796878', 'completed', '2026-12-27 12:07:29.45383');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (16, '127.0.0.1/1006#3:9', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":9}', 1, NULL, NULL, NULL, '2026-12-27 12:07:20.653743', '2026-12-27 12:07:21.753947', 'completed', '2026-12-27 12:07:20.653743');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (18, '127.0.0.1/1006#3:14', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":14}', 1, NULL, NULL, NULL, '2026-12-27 12:07:21.763845', '2026-12-27 12:07:21.835485', 'completed', '2026-12-27 12:07:21.763845');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (19, '127.0.0.1/1006#3:16', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":16}', 1, NULL, NULL, NULL, '2026-12-27 12:07:22.248553', '2026-12-27 12:07:22.270634', 'completed', '2026-12-27 12:07:22.248553');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (20, '127.0.0.1/1006#3:18', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#3","revision":18}', 1, NULL, NULL, NULL, '2026-12-27 12:07:22.456575', '2026-12-27 12:07:22.711632', 'completed', '2026-12-27 12:07:22.456575');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (21, '127.0.0.1/1006#5:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#5","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:07:29.39565', '2026-12-27 12:07:29.43948', 'completed', '2026-12-27 12:07:29.39565');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (23, '127.0.0.1/1006#5:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#5","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:07:29.800953', '2026-12-27 12:07:29.982609', 'completed', '2026-12-27 12:07:29.800953');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (24, '127.0.0.1/1006#6:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#6","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:07:34.427635', '2026-12-27 12:07:34.468406', 'completed', '2026-12-27 12:07:34.427635');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (25, '127.0.0.1/1006#6:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#6","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:07:34.477577', '2026-12-27 12:07:34.781874', 'completed', '2026-12-27 12:07:34.477577');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (26, '127.0.0.1/1006#6:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#6","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:07:34.782873', '2026-12-27 12:07:34.96051', 'completed', '2026-12-27 12:07:34.782873');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (28, '127.0.0.1/1006#6:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#6","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:07:34.961419', '2026-12-27 12:07:35.768512', 'completed', '2026-12-27 12:07:34.961419');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (34, '127.0.0.1/1006#6:10', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#6","revision":10}', 1, NULL, NULL, NULL, '2026-12-27 12:07:45.409573', '2026-12-27 12:07:45.684355', 'completed', '2026-12-27 12:07:45.409573');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (30, '127.0.0.1/1006#6:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#6","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:07:35.783394', '2026-12-27 12:07:41.437188', 'completed', '2026-12-27 12:07:35.783394');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (32, '127.0.0.1/1006#6:9', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#6","revision":9}', 1, NULL, NULL, NULL, '2026-12-27 12:07:44.940404', '2026-12-27 12:07:45.39733', 'completed', '2026-12-27 12:07:44.940404');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (35, '127.0.0.1/1006#7:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#7","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:07:49.760276', '2026-12-27 12:07:49.836251', 'completed', '2026-12-27 12:07:49.760276');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (36, '127.0.0.1/1006#7:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#7","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:07:49.844907', '2026-12-27 12:07:50.885339', 'completed', '2026-12-27 12:07:49.844907');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (37, '127.0.0.1/1006#7:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#7","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:07:50.924363', '2026-12-27 12:07:51.176617', 'completed', '2026-12-27 12:07:50.924363');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (38, '127.0.0.1/1006#7:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#7","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:07:51.179351', '2026-12-27 12:07:52.707522', 'completed', '2026-12-27 12:07:51.179351');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (40, '127.0.0.1/1006#7:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#7","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:07:52.884271', '2026-12-27 12:08:00.096974', 'completed', '2026-12-27 12:07:52.884271');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (42, '127.0.0.1/1006#7:9', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#7","revision":9}', 1, NULL, NULL, NULL, '2026-12-27 12:08:00.932303', '2026-12-27 12:08:01.31755', 'completed', '2026-12-27 12:08:00.932303');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (43, '127.0.0.1/1006#8:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#8","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:08:05.531356', '2026-12-27 12:08:05.56158', 'completed', '2026-12-27 12:08:05.531356');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (44, '127.0.0.1/1006#8:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#8","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:08:05.60427', '2026-12-27 12:08:05.916235', 'completed', '2026-12-27 12:08:05.60427');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (46, '127.0.0.1/1006#8:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#8","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:08:05.94813', '2026-12-27 12:08:06.025609', 'completed', '2026-12-27 12:08:05.94813');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (55, '127.0.0.1/1006#9:9', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":9}', 1, NULL, NULL, NULL, '2026-12-27 12:08:13.682468', '2026-12-27 12:08:13.797984', 'completed', '2026-12-27 12:08:13.682468');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (47, '127.0.0.1/1006#8:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#8","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:08:06.067371', '2026-12-27 12:08:06.661062', 'completed', '2026-12-27 12:08:06.067371');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (60, '127.0.0.1/1006#10:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#10","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:08:15.585262', '2026-12-27 12:08:15.80682', 'completed', '2026-12-27 12:08:15.585262');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (50, '127.0.0.1/1006#9:1', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":1}', 1, NULL, NULL, NULL, '2026-12-27 12:08:10.885476', '2026-12-27 12:08:11.132472', 'completed', '2026-12-27 12:08:10.885476');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (63, '127.0.0.1/1006#10:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#10","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:08:15.91052', '2026-12-27 12:08:16.212289', 'completed', '2026-12-27 12:08:15.91052');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (64, '127.0.0.1/1006#10:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#10","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:08:16.231821', '2026-12-27 12:08:18.031109', 'completed', '2026-12-27 12:08:16.231821');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (48, '127.0.0.1/1006#8:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#8","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:08:06.71666', '2026-12-27 12:08:09.866743', 'completed', '2026-12-27 12:08:06.71666');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (56, '127.0.0.1/1006#9:11', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":11}', 1, NULL, NULL, NULL, '2026-12-27 12:08:14.013312', '2026-12-27 12:08:14.058101', 'completed', '2026-12-27 12:08:14.013312');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (49, '127.0.0.1/1006#9:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#9","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:08:10.545563', '2026-12-27 12:08:10.86221', 'completed', '2026-12-27 12:08:10.545563');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (58, '127.0.0.1/1006#9:12', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":12}', 1, NULL, NULL, NULL, '2026-12-27 12:08:14.079241', '2026-12-27 12:08:14.1401', 'completed', '2026-12-27 12:08:14.079241');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (52, '127.0.0.1/1006#9:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:08:11.154493', '2026-12-27 12:08:11.192667', 'completed', '2026-12-27 12:08:11.154493');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (53, '127.0.0.1/1006#9:3', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":3}', 1, NULL, NULL, NULL, '2026-12-27 12:08:11.209813', '2026-12-27 12:08:11.517573', 'completed', '2026-12-27 12:08:11.209813');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (59, '127.0.0.1/1006#10:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#10","revision":0}', 1, NULL, NULL, NULL, '2026-12-27 12:08:15.553608', '2026-12-27 12:08:15.564738', 'completed', '2026-12-27 12:08:15.553608');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (54, '127.0.0.1/1006#9:5', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#9","revision":5}', 1, NULL, NULL, NULL, '2026-12-27 12:08:11.556467', '2026-12-27 12:08:13.392499', 'completed', '2026-12-27 12:08:11.556467');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (62, '127.0.0.1/1006#10:2', '7eac7ba7f49574bc2682769487a93118ae83859c0d00a36793f069c9ee6d1c5b', '{"taskID":"127.0.0.1/1006#10","revision":2}', 1, NULL, NULL, NULL, '2026-12-27 12:08:15.839052', '2026-12-27 12:08:15.890472', 'completed', '2026-12-27 12:08:15.839052');


--
-- Data for Name: steps_migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (1, '2026-12-27 12:07:01.172003+00', 'create_table');
INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (2, '2026-12-27 12:07:01.172003+00', 'upgrade_schema');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#1', '127.0.0.1/1006', 'a772561c-d8b9-4edd-b020-0c5d6098ad6d', 17, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 1, 'example/project-1#1', 1798373221505, 1798373232317, 'idle', 6, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1010, 2, 1010, 1, 0, 'main', '9b470dde0fb5d3f41f2dbce97dc560a11792c118', 0, '"Do the thing"', '{"number":2,"url":"http://127.0.0.1:40815/example/project-1/pull/2","state":"open","head":"9b470dde0fb5d3f41f2dbce97dc560a11792c118","headSince":1798373231851,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"repairs":0,"repairedHead":null,"conflictedHead":null,"unmergeableHead":null,"mergeBlocker":"not-approved"}', '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":1,"grants":[]}', '[]', '[{"commit":"9b470dde0fb5d3f41f2dbce97dc560a11792c118","text":"Wrote open.txt."}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#5', '127.0.0.1/1006', '0ed46f07-ab08-497b-9255-10a90f755647', 4, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 5, 'example/project-1#5', 1798373242877, 1798373250333, 'asking', 1, NULL, NULL, NULL, 0, NULL, NULL, 1016, 1, 0, 1, 0, NULL, NULL, 0, NULL, NULL, '[]', '{"topic":"triage","text":"Which 目标 🎯?","postID":"0ed46f07-1","commentID":1016,"permission":null}', '{"number":1,"kind":"issue","input":"","output":"","thread":5,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot something unclear","prose":"Something to do\n@opencodebot something unclear","byStranger":false}', '[{"from":null,"text":"Which 目标 🎯?","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#3', '127.0.0.1/1006', 'b562dd85-28c6-41e9-97ae-72487a6a1b6a', 19, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 3, 'example/project-1#3', 1798373232202, 1798373242705, 'closed', 10, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1014, 2, 1014, 1, 0, 'main', '9fc3a604899d734eb0251acef51a61a66fbe9969', 0, '"Do the thing"', '{"number":4,"url":"http://127.0.0.1:40815/example/project-1/pull/4","state":"merged","head":"9fc3a604899d734eb0251acef51a61a66fbe9969","headSince":1798373241729,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"repairs":0,"repairedHead":null,"conflictedHead":null,"unmergeableHead":null,"mergeBlocker":null}', '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":3,"grants":[]}', '[]', '[{"commit":"9fc3a604899d734eb0251acef51a61a66fbe9969","text":"Wrote closed.txt."}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#6', '127.0.0.1/1006', '8922803a-f289-427d-95db-c5e4d585e873', 12, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 6, 'example/project-1#6', 1798373250393, 1798373266244, 'asking', 6, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1019, 2, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', '{"topic":"permission","text":"I need permission for `publish` on:\n\n```\nAGENTS.md\n```","postID":"8922803a-2","commentID":1019,"permission":{"id":"p2","action":"publish","resources":["AGENTS.md"]}}', '{"number":1,"kind":"issue","input":"","output":"","thread":6,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot this needs a permission","prose":"Something to do\n@opencodebot this needs a permission","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#11', '127.0.0.1/1006', '6883d458-d707-4474-86da-5a068d20bfd8', 0, NULL, 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 11, 'example/project-1#11', 1798373298957, 1798373298957, 'triage', 0, NULL, NULL, NULL, 0, NULL, NULL, 0, 0, 0, 1, 0, NULL, NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":11,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#8', '127.0.0.1/1006', 'd2959452-3a27-479f-be17-e299611851eb', 10, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 8, 'example/project-1#8', 1798373282008, 1798373290267, 'sleeping', 5, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1024, 1, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":8,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#9', '127.0.0.1/1006', 'efeafa6d-c826-4fa6-ae94-0bef35924c03', 14, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 9, 'example/project-1#9', 1798373290308, 1798373294285, 'blocked', 7, 'preparing', 'stopped', '"I have stopped. The work so far is kept, and nothing more is published."', 0, NULL, '7cd23e8234f1', 1029, 3, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":9,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Shall I stop?","prose":""}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#10', '127.0.0.1/1006', 'c3858c22-c487-4368-8bce-c75c46ba8815', 9, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 10, 'example/project-1#10', 1798373294332, 1798373298208, 'working', 4, NULL, NULL, NULL, 0, NULL, '7cd23e8234f1', 1032, 1, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":10,"grants":[]}', '[{"text":"maintainer wrote:\nFeedback for the next round, with ''quotes'' and a \\","thread":10}]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":"maintainer","text":"Feedback for the next round, with ''quotes'' and a \\","prose":"Feedback for the next round, with ''quotes'' and a \\"}]');
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue) VALUES ('127.0.0.1/1006#7', '127.0.0.1/1006', '598b4889-daba-48be-a778-cec08b8a5a2c', 12, 'b90434765563ca3c', 0, 'opencode2', '/tmp/steward-ivi1Xt/project-cCdTU2', 'example/project-1', 7, 'example/project-1#7', 1798373266392, 1798373298393, 'queued', 6, 'resuming', NULL, NULL, 0, NULL, '7cd23e8234f1', 1033, 2, 0, 1, 1, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":7,"grants":[]}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Which colour?","prose":""},{"from":"maintainer","text":"Blue","prose":"Blue"}]');


--
-- Name: steps_sequence_seq; Type: SEQUENCE SET; Schema: steward; Owner: -
--

SELECT pg_catalog.setval('steward.steps_sequence_seq', 64, true);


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


