#include "support.h"

enum { MOST_CHUNKS = 8, CHUNK_SIZE = 16 };

typedef struct {
    SurefootBytes bytes[MOST_CHUNKS], index;
    SurefootChunkFile files[MOST_CHUNKS];
    size_t count;
} Baked;

static Baked bake(SurefootWorld world) {
    const SurefootBody body = surefoot_body_default();
    SurefootChunkBaker baker = surefoot_chunk_baker_default();
    baker.bodies = &body, baker.body_count = 1, baker.size = CHUNK_SIZE;
    Baked baked;
    SurefootChunkId ids[MOST_CHUNKS];
    OK(surefoot_chunks_to_bake(world, &baker, ids, MOST_CHUNKS, &baked.count));
    for (size_t i = 0; i < baked.count; i++) {
        SurefootBounds reach;
        bool is_current;
        OK(surefoot_bake_chunk(world, &baker, ids[i], &baked.bytes[i]));
        baked.files[i] = (SurefootChunkFile){baked.bytes[i].data, baked.bytes[i].size, ids[i]};
        OK(surefoot_is_chunk_current(world, &baker, ids[i], baked.bytes[i].data, baked.bytes[i].size, &is_current));
        OK(surefoot_chunk_reach(world, &baker, ids[i], &reach));
        EXPECT(is_current && reach.max.x - reach.min.x > CHUNK_SIZE);
    }
    OK(surefoot_make_chunk_index(baked.files, baked.count, NULL, 0, &baked.index));
    return baked;
}

static void load(SurefootWorld world, const Baked *baked, SurefootChunkId id) {
    for (const SurefootChunkFile *file = baked->files; file < baked->files + baked->count; file++) {
        if (file->chunk.x == id.x && file->chunk.z == id.z) {
            OK(surefoot_load_chunk(world, id, file->data, file->size, NULL));
        }
    }
}

static void an_agent_waits_for_chunks_that_a_loader_then_names(Stage stage) {
    Baked baked = bake(stage.world);
    SurefootChunkId ids[MOST_CHUNKS];
    SurefootBounds bounds;
    size_t count;
    bool found;
    OK(surefoot_world_create_streamed(baked.index.data, baked.index.size, &stage.world));
    OK(surefoot_add_chunk_bodies(stage.world, &stage.human, 1, &count));
    OK(surefoot_read_chunks(stage.world, ids, MOST_CHUNKS, &count));
    OK(surefoot_chunk_at(stage.world, V(-3, 0, 3), ids, &found));
    OK(surefoot_chunk_bounds(stage.world, ids[0], &bounds));
    EXPECT(count == baked.count && found && bounds.min.x == -CHUNK_SIZE);
    REFUSED(surefoot_load_chunk(stage.world, ids[0], baked.index.data, baked.index.size, NULL), CHUNK, "-1_0");
    load(stage.world, &baked, ids[0]);
    catch_up(stage);

    SurefootLongPath path;
    OK(surefoot_find_long_path(stage.world, stage.human, V(-3, 0, 3), V(13, 0, 3), NULL, 0, &path));
    EXPECT(path.reachability == SUREFOOT_REACHABILITY_LIKELY && path.point_count >= 2);
    stage.agent = spawn(stage, V(-3, 0, 3));
    OK(surefoot_go_to(stage.world, stage.agent, V(13, 0, 3)));
    EXPECT(await_event(stage, SUREFOOT_EVENT_KIND_CHUNK_WANTED).chunk.x == 0);
    OK(surefoot_wanted_chunk(stage.world, stage.agent, ids, &found));
    EXPECT(found && ids[0].x == 0);

    SurefootLoader loader;
    OK(surefoot_loader_create(20, &loader));
    OK(surefoot_loader_follow(loader, stage.agent));
    OK(surefoot_loader_update(stage.world, loader, ids, MOST_CHUNKS, &count));
    for (size_t i = 0; i < count; i++) {
        load(stage.world, &baked, ids[i]);
    }
    await_event(stage, SUREFOOT_EVENT_KIND_ARRIVED);
    OK(surefoot_unload_chunk(stage.world, ids[0]));
    OK(surefoot_loader_forget(loader, stage.agent));
    OK(surefoot_loader_update(stage.world, loader, ids, MOST_CHUNKS, &count));
    OK(surefoot_read_loaded_chunks(stage.world, ids, MOST_CHUNKS, &count));
    EXPECT(count == 0);

    surefoot_loader_destroy(loader);
    surefoot_world_destroy(stage.world);
    surefoot_bytes_free(&baked.index);
    for (size_t i = 0; i < baked.count; i++) {
        surefoot_bytes_free(&baked.bytes[i]);
    }
}

void test_chunks(void) {
    RUN(an_agent_waits_for_chunks_that_a_loader_then_names);
}
