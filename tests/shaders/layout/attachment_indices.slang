// once: InputAttachmentIndex 0$
// once: InputAttachmentIndex 1$
// once: InputAttachmentIndex 2$
// once: InputAttachmentIndex 3$
SubpassInput first;
SubpassInput pair[2];
SubpassInput between;
[vk::input_attachment_index(2)] SubpassInput chosen;

[shader("fragment")]
float4 paint() : SV_Target
{
    return first.SubpassLoad() + pair[1].SubpassLoad() + between.SubpassLoad() + chosen.SubpassLoad();
}
